"""What the exports to Moodle and to Canvas share: the questions to write, and their text."""

import re
from collections.abc import Iterable
from random import Random
from xml.etree.ElementTree import Element, indent, tostring

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.study.quiz.api import list_quiz_names, open_quiz
from grader.study.quiz.gap_syntax import replace_gaps
from grader.study.quiz.item import QuizItem
from grader.study.quiz.option_questions import ArrangementQuestion, SelectionQuestion
from grader.study.quiz.question import Question
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.typed_questions import ExplainQuestion, GapQuestion
from grader.study.text_layout import format_html
from grader.util.errors import UserError
from grader.util.text import escape_unprintable

MAX_EXPORTED_DRAWS = 10

_GAP_PLACEHOLDER = "\ue000"


class LossReport:
    """Lists, for each feature that a format lacks, the quizzes or questions that use it."""

    def __init__(self, general_warning: str) -> None:
        self._general_warning = general_warning
        self._subjects_by_warning: dict[str, list[str]] = {}

    def add_warnings(self, subject: str, warnings: Iterable[str]) -> None:
        for warning in dict.fromkeys(warnings):
            self._subjects_by_warning.setdefault(warning, []).append(subject)

    def format_lines(self) -> list[str]:
        items = self._subjects_by_warning.items()
        return [self._general_warning, *(f"{text}: {', '.join(names)}." for text, names in items)]


def open_exported_quizzes(course: Course, assignment: Assignment) -> list[Quiz]:
    """Raises UserError if `assignment` has no quiz."""
    names = list_quiz_names(course, assignment)
    if not names:
        raise UserError("There are no quizzes to export. They go in the quizzes directory.")
    return [open_quiz(course, name) for name in names]


def draw_distinct_questions(item: QuizItem) -> dict[str, Question]:
    """Return, by title, every variant of `item`, or up to MAX_EXPORTED_DRAWS of a template."""
    questions: dict[str, Question] = {}
    for variant in range(item.variant_count):
        question = item.draw_question(variant)
        questions.setdefault(question.fingerprint(), question)
        if item.is_template and len(questions) == MAX_EXPORTED_DRAWS:
            break
    return {
        f"{item.id} ({number})" if len(questions) > 1 else item.id: question
        for number, question in enumerate(questions.values(), 1)
    }


def list_shuffled_options(question: SelectionQuestion | ArrangementQuestion) -> list[str]:
    """Return the options in one order that a student could see. It is the same on every export."""
    return [*question.shuffle_options(Random(question.fingerprint())).values()]


def list_matching_pairs(question: ArrangementQuestion) -> list[tuple[str, str]]:
    """Return each row with its correct option. The rows of an order question are positions."""
    rows = question.rows or [f"Place {index + 1}" for index in range(len(question.key))]
    return [*zip(rows, question.key, strict=True)]


def format_general_feedback(question: Question) -> str:
    model_answers = [question.model_answer] if isinstance(question, ExplainQuestion) else []
    return "\n\n".join([*model_answers, question.explanation])


def split_html_at_gaps(question: GapQuestion) -> list[str]:
    """Return the HTML before, between and after the gaps."""
    source = question.source.replace(_GAP_PLACEHOLDER, "")
    html = format_html(replace_gaps(source, _GAP_PLACEHOLDER * len(question.gaps)))
    return html.split(_GAP_PLACEHOLDER)


def to_xml_text(text: str) -> str:
    """Return `text` without the characters that XML 1.0 forbids."""
    return re.sub("[\ufffe\uffff]", "", escape_unprintable(text))


def serialize_xml(root: Element) -> bytes:
    indent(root)
    content: bytes = tostring(root, encoding="UTF-8", xml_declaration=True)
    return content + b"\n"
