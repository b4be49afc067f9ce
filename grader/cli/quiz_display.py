"""Prints a quiz question and the result of its answer, for the dialogue and the review."""

from itertools import zip_longest
from typing import Any

import click

from grader.cli.common import print_text, style_text
from grader.cli.pager import fits_on_screen
from grader.study.quiz.views import AnswerView, QuestionView
from grader.study.text_layout import format_for_terminal, get_text_width
from grader.util.text import format_score


def show_paragraph(text: str, prefix: str = "", **style: Any) -> None:
    print_text(format_for_terminal(text, prefix), **style)


def show_question(
    question: QuestionView, question_count: int, with_instruction: bool = True, remark: str = ""
) -> None:
    """Print the question, in a compact layout if the usual one is taller than the terminal."""
    points = question.points
    points_label = f" ({format_score(points)} points)" if points not in (0, 1) else ""
    heading = f"Question {question.number} of {question_count}{points_label}{remark}"
    prompt = f"{style_text(heading, bold=True)}\n{format_for_terminal(question.prompt)}"
    rows = [
        format_for_terminal(row, f"  {number}. ") for number, row in enumerate(question.rows, 1)
    ]
    options = [
        format_for_terminal(option, f"  {label}) ")
        for label, option in question.options_by_label.items()
    ]
    instruction = style_text(format_for_terminal(question.instruction), dim=True)
    footer = [instruction] if with_instruction else []
    text = "\n\n".join("\n".join(block) for block in ([prompt], rows, options, footer) if block)
    if not fits_on_screen(text):
        text = "\n".join([prompt, *_join_columns(rows, options), *footer])
    click.echo(f"\n{text}")


def show_answer_result(answer: AnswerView) -> None:
    """Print the credit or the model answer, with the feedback and the explanation."""
    if not answer.points:
        show_labeled_text("A model answer:", answer.solution)
    else:
        if answer.credit == 1:
            print_text("Right.", fg="green", bold=True)
        elif answer.credit:
            earned = format_score(answer.credit * answer.points)
            message = f"Partly right ({earned} of {format_score(answer.points)})."
            print_text(message, fg="yellow", bold=True)
        else:
            print_text("Not right." if answer.response else "Skipped.", fg="red", bold=True)
        for feedback in answer.feedback:
            show_paragraph(feedback)
        if answer.credit < 1:
            show_labeled_text("The answer:", answer.solution)
    if answer.explanation:
        show_paragraph(answer.explanation)


def show_saved_response(answer: AnswerView) -> None:
    if answer.response:
        show_labeled_text("Your answer:", answer.response)


def show_reviewed_question(question: QuestionView, answer: AnswerView, question_count: int) -> None:
    show_question(question, question_count, with_instruction=False)
    print_text()
    show_saved_response(answer)
    show_answer_result(answer)


def show_labeled_text(label: str, text: str) -> None:
    if "\n" in text or len(text) > 60:
        print_text(label)
        show_paragraph(text, "  ")
    else:
        show_paragraph(text, f"{label} ")


def _join_columns(left: list[str], right: list[str]) -> list[str]:
    """Return the two lists side by side if they fit the width, or else one after the other."""
    left_width = max((len(text) + 4 for text in left), default=0)
    lines = [
        (first.ljust(left_width) + second).rstrip()
        for first, second in zip_longest(left, right, fillvalue="")
    ]
    is_too_large = any("\n" in line or len(line) > get_text_width() for line in lines)
    return [*left, *right] if is_too_large else lines
