"""Export of quizzes as a Moodle XML question bank."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.study.precision import format_number, get_unit
from grader.study.quiz.export_common import (
    LossReport,
    draw_distinct_questions,
    format_general_feedback,
    list_matching_pairs,
    list_shuffled_options,
    open_exported_quizzes,
    serialize_xml,
    split_html_at_gaps,
    to_xml_text,
)
from grader.study.quiz.export_numbers import (
    format_all_digits,
    format_number_prompt,
    is_long_integer,
    list_spellings,
)
from grader.study.quiz.item import QuizItem
from grader.study.quiz.moodle_numbers import format_numerical_gap, get_scale_exponent
from grader.study.quiz.option_questions import (
    ChoiceQuestion,
    MatchQuestion,
    MultiSelectQuestion,
    OrderQuestion,
    TrueFalseQuestion,
)
from grader.study.quiz.question import Question
from grader.study.quiz.typed_questions import (
    ExplainQuestion,
    GapQuestion,
    NumberQuestion,
    TextQuestion,
)
from grader.study.text_layout import format_html
from grader.util.files import write_atomically

_MAX_GRADE_DIVISOR = 10  # Moodle allows a grade of 1/n only for n up to this

_GENERAL_WARNING = "Pass marks and the goals' cards have no place in Moodle XML. Goals become tags."
_TEMPLATE_WARNING = (
    "Moodle cannot run a template, so each has a category of draws to take a random one from"
)
_POOL_CATEGORY = "pool"
_POOL_WARNING = (
    "A question bank cannot hold 'draw', so add random questions to the Moodle quiz. They are not "
    "spread over the goals, and with subcategories included, a template can be drawn twice"
)
_WARNINGS_BY_KIND = {
    "number": "Moodle reads neither fractions nor percent signs as numbers",
    "text": "Moodle ignores letter case in a typed answer, but not spaces, hyphens or 'the'",
    "gap": "Moodle gives each gap one point, whatever the question was worth, and compares a "
    "percentage or a fraction as text",
    "order": "Each becomes a matching of places to steps, which needs no plugin",
    "explain": "Moodle has no self-marking, so each becomes an essay worth no points",
}
_OMITTED_WARNING = (
    f"Left out, since Moodle cannot share a grade among more than {_MAX_GRADE_DIVISOR} options"
)


def write_moodle_xml(course: Course, assignment: Assignment, output_path: Path) -> list[str]:
    """Write the bank to `output_path`, and return a warning for each feature that Moodle lacks."""
    bank = Element("quiz")
    losses = LossReport(_GENERAL_WARNING)
    for quiz in open_exported_quizzes(course, assignment):
        if quiz.draw_count:
            subject = f"{quiz.draw_count} from {quiz.name}/{_POOL_CATEGORY}"
            losses.add_warnings(subject, [_POOL_WARNING])
        for item in quiz.items:
            is_in_pool = quiz.draw_count and item.is_scored
            category = [course.title, quiz.name, *([_POOL_CATEGORY] if is_in_pool else [])]
            questions = draw_distinct_questions(item)
            _add_category(bank, [*category, item.id] if len(questions) > 1 else category)
            for title, question in questions.items():
                if _is_exportable(question):
                    _add_question(bank, title, item, question)
            losses.add_warnings(f"{quiz.name}/{item.id}", _iter_warnings([*questions.values()]))
    write_atomically(output_path, serialize_xml(bank))
    return losses.format_lines()


def _is_exportable(question: Question) -> bool:
    if not isinstance(question, MultiSelectQuestion):
        return True
    return max(len(question.key), len(question.options) - len(question.key)) <= _MAX_GRADE_DIVISOR


def _iter_warnings(questions: list[Question]) -> Iterator[str]:
    if len(questions) > 1:
        yield _TEMPLATE_WARNING
    if not all(map(_is_exportable, questions)):
        yield _OMITTED_WARNING
    kinds = {question.kind for question in questions}
    yield from (_WARNINGS_BY_KIND[kind] for kind in kinds if kind in _WARNINGS_BY_KIND)


def _add_category(bank: Element, path: list[str]) -> None:
    # Moodle reads a doubled slash as part of a name.
    text = "/".join(["$course$", "top", *(name.replace("/", "//") for name in path)])
    _add_text(SubElement(bank, "question", type="category"), "category", text)


def _add_question(bank: Element, title: str, item: QuizItem, question: Question) -> None:
    element = SubElement(bank, "question")
    _add_text(element, "name", title)
    _add_text(element, "questiontext", _format_prompt(question), format="html")
    _add_html(element, "generalfeedback", format_general_feedback(question))
    SubElement(element, "defaultgrade").text = f"{item.points:g}"
    element.set("type", _add_key(element, question))
    if item.goal:
        _add_text(SubElement(element, "tags"), "tag", item.goal)


def _format_prompt(question: Question) -> str:
    if isinstance(question, GapQuestion):
        return _format_cloze(question)
    if isinstance(question, NumberQuestion):
        return format_html(format_number_prompt(question, get_scale_exponent(question)))
    return format_html(question.prompt)


def _add_key(element: Element, question: Question) -> str:
    """Add the elements specific to the question's kind, and return Moodle's type name."""
    match question:
        case ChoiceQuestion() | MultiSelectQuestion():
            _add_options(element, question)
            return "multichoice"
        case TrueFalseQuestion():
            for word in ("true", "false"):
                _add_answer(element, word, question.compute_credit((word,)))
            return "truefalse"
        case NumberQuestion():
            return _add_number(element, question)
        case TextQuestion():
            SubElement(element, "usecase").text = str(int(question.is_exact))
            feedback_by_answer = dict.fromkeys(question.accepted, "") | question.mistakes
            for word, feedback in feedback_by_answer.items():
                for spelling in [word] if question.is_exact else list_spellings(word):
                    _add_answer(element, _escape_wildcards(spelling), float(not feedback), feedback)
            return "shortanswer"
        case OrderQuestion() | MatchQuestion():
            _add_pairs(element, question)
            return "matching"
        case ExplainQuestion():
            _add_html(element, "graderinfo", question.model_answer)
            return "essay"
    return "cloze"


def _add_number(element: Element, question: NumberQuestion) -> str:
    answers = [(question.value, ""), *question.parse_mistake_values().items()]
    if is_long_integer(question):
        SubElement(element, "usecase").text = "0"
        for value, feedback in answers:
            _add_answer(element, format_all_digits(value), float(not feedback), feedback)
        return "shortanswer"
    scale = get_unit(get_scale_exponent(question))
    for value, feedback in answers:
        answer = _add_answer(element, format_number(value * scale), float(not feedback), feedback)
        SubElement(answer, "tolerance").text = format_number(question.tolerance * scale)
    return "numerical"


def _add_options(element: Element, question: ChoiceQuestion | MultiSelectQuestion) -> None:
    is_multi_select = isinstance(question, MultiSelectQuestion)
    SubElement(element, "single").text = "false" if is_multi_select else "true"
    # Moodle shuffles all options or none, so a partly fixed order is shuffled once, here.
    options = list_shuffled_options(question) if question.has_fixed_positions else question.options
    SubElement(element, "shuffleanswers").text = "false" if question.has_fixed_positions else "true"
    penalty = -1 / (len(question.options) - len(question.key)) if is_multi_select else 0
    for option in options:
        credit = 1 / len(question.key) if option in question.key else penalty
        answer = _add_answer(
            element, format_html(option), credit, question.mistakes.get(option, "")
        )
        answer.set("format", "html")


def _add_pairs(element: Element, question: OrderQuestion | MatchQuestion) -> None:
    decoys = [("", option) for option in question.options if option not in question.key]
    SubElement(element, "shuffleanswers").text = "true" if question.rows else "false"
    for row, option in [*list_matching_pairs(question), *decoys]:
        # Moodle passes an option through format_string, which strips tags and keeps entities.
        _add_text(_add_html(element, "subquestion", row), "answer", escape(option, quote=False))


def _format_cloze(question: GapQuestion) -> str:
    # Braces are written as entities, so that Moodle never parses the author's text as a gap.
    parts = [html.replace("{", "&#123;") for html in split_html_at_gaps(question)]
    gaps = [_format_cloze_gap(accepted, question.is_exact) for accepted in question.gaps]
    return "".join(part + gap for part, gap in zip(parts, [*gaps, ""], strict=True))


def _format_cloze_gap(accepted: tuple[str, ...], is_exact: bool) -> str:
    if not is_exact:
        if numerical := format_numerical_gap(accepted):
            return numerical
        accepted = tuple(spelling for key in accepted for spelling in list_spellings(key))
    words = [
        re.sub(r"[&<>#~{}\\]", lambda match: f"&#{ord(match[0])};", _escape_wildcards(word))
        for word in accepted
    ]
    return f"{{1:{'SHORTANSWER_C' if is_exact else 'SHORTANSWER'}:={'~='.join(words)}}}"


def _escape_wildcards(word: str) -> str:
    return word.replace("*", r"\*")


def _add_answer(parent: Element, text: str, credit: float, feedback: str = "") -> Element:
    answer = _add_text(parent, "answer", text, fraction=f"{round(credit * 100, 5):.8g}")
    _add_html(answer, "feedback", feedback)
    return answer


def _add_html(parent: Element, tag: str, prose: str) -> Element:
    return _add_text(parent, tag, format_html(prose), format="html")


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = to_xml_text(text)
    return element
