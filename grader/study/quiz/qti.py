"""Export of quizzes as a QTI 1.2 package for Canvas."""

from collections.abc import Iterator
from datetime import timedelta
from hashlib import sha256
from math import ceil
from pathlib import Path
from xml.etree.ElementTree import Element

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.study.quiz.export_common import (
    MAX_EXPORTED_DRAWS,
    LossReport,
    draw_distinct_questions,
    open_exported_quizzes,
    serialize_xml,
)
from grader.study.quiz.item import QuizItem
from grader.study.quiz.option_questions import MultiSelectQuestion, SelectionQuestion
from grader.study.quiz.qti_items import ItemWriter, add_element, add_metadata_fields
from grader.study.quiz.qti_numbers import find_scale_exponent
from grader.study.quiz.question import Question
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.rules import QuizRules
from grader.study.quiz.typed_questions import GapQuestion, NumberQuestion, TextQuestion
from grader.util.zips import write_zip

_MANIFEST_NAMESPACE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_QTI_NAMESPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_CANVAS_NAMESPACE = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_RESOURCE_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"

_GENERAL_WARNING = "Pass marks, goals and the goals' cards have no place in a Canvas quiz."
_TEMPLATE_WARNING = (
    f"Canvas cannot run a template, so each becomes a group of up to {MAX_EXPORTED_DRAWS} draws"
)
_SECRET_WARNING = (
    "The zip holds the keys of secret quizzes, so keep it from students. Canvas hides the results "
    "of these until you show them, and gets no extra time or extension from the adjustments"
)
_GOAL_SPREAD_WARNING = "Canvas does not spread the drawn questions evenly over the goals"
_SPLIT_POOL_WARNING = (
    "Canvas cannot nest groups, so the pool is split into groups that each give one question. "
    "In a group, a question with more variants is drawn more often"
)
_ORDER_WARNING = (
    "Canvas shuffles the options of a whole quiz or of none. Since some must keep their position, "
    "the others are shuffled once, and every student sees that order"
)
_PENALTY_WARNING = (
    "Canvas deducts as much for a wrong option as it gives for a right one, so partial credit "
    "differs"
)
_CASE_WARNING = "Canvas ignores letter case, even in an exact answer"
_MISTAKE_WARNING = "The feedback on wrong answers is left out, since Canvas has it only for options"
_SCALE_WARNING = (
    "Canvas keeps 4 decimal places and about 15 digits, so the answer is asked for in units of a "
    "power of ten"
)
_NUMBER_AS_TEXT_WARNING = "Canvas cannot hold the key's precision, so it is compared as text"
_WARNINGS_BY_KIND = {
    "number": "Canvas reads neither fractions nor percent signs as numbers",
    "text": "Canvas does not ignore spaces, hyphens or 'the' in a typed answer",
    "gap": "Canvas compares a gap as text, so 0.50 is not 0.5, and spaces and hyphens count",
    "order": "Each becomes a matching of places to steps",
    "explain": "Canvas has no self-marking, so each becomes an essay worth no points",
}


def write_qti(course: Course, assignment: Assignment, output_path: Path) -> list[str]:
    """Write the zip to `output_path`, and return a warning for each feature that Canvas lacks."""
    losses = LossReport(_GENERAL_WARNING)
    manifest = Element("manifest", xmlns=_MANIFEST_NAMESPACE, identifier=_create_id(course.title))
    add_element(manifest, "organizations")
    resources = add_element(manifest, "resources")
    documents = {"imsmanifest.xml": manifest}
    for quiz in open_exported_quizzes(course, assignment):
        quiz_id = _create_id(course.title, quiz.name)
        # Canvas looks for the settings at this path only.
        quiz_path, settings_path = f"{quiz_id}/{quiz_id}.xml", f"{quiz_id}/assessment_meta.xml"
        writer = _QuizWriter(quiz, quiz_id, losses)
        documents[quiz_path] = writer.build_assessment()
        documents[settings_path] = writer.build_settings()
        settings_id = f"{quiz_id}_settings"
        resource = add_element(resources, "resource", identifier=quiz_id, type="imsqti_xmlv1p2")
        add_element(resource, "file", href=quiz_path)
        add_element(resource, "dependency", identifierref=settings_id)
        resource = add_element(resources, "resource", identifier=settings_id, href=settings_path)
        resource.set("type", _SETTINGS_RESOURCE_TYPE)
        add_element(resource, "file", href=settings_path)
    write_zip(output_path, {path: serialize_xml(root) for path, root in documents.items()})
    return losses.format_lines()


def _create_id(*names: str) -> str:
    """Return an XML name that is the same on every export."""
    return "g" + sha256(repr(names).encode()).hexdigest()[:32]


class _QuizWriter:
    def __init__(self, quiz: Quiz, quiz_id: str, losses: LossReport) -> None:
        self._quiz = quiz
        self._quiz_id = quiz_id
        self._losses = losses
        self._questions = {item: draw_distinct_questions(item) for item in quiz.items}
        self._attempt_limit = quiz.rules.attempt_limit if quiz.rules.secret else None
        if quiz.rules.secret:
            losses.add_warnings(quiz.name, [_SECRET_WARNING])
        selections = [
            question
            for questions in self._questions.values()
            for question in questions.values()
            if isinstance(question, SelectionQuestion)
        ]
        self._shuffles_options = not any(question.has_fixed_positions for question in selections)
        if not self._shuffles_options and any(question.is_shuffled for question in selections):
            losses.add_warnings(quiz.name, [_ORDER_WARNING])

    def build_settings(self) -> Element:
        root = Element("quiz", xmlns=_CANVAS_NAMESPACE, identifier=self._quiz_id)
        settings = {
            "title": self._quiz.title,
            "quiz_type": "assignment",
            "points_possible": f"{self._quiz.max_score:g}",
            "shuffle_answers": str(self._shuffles_options).lower(),
            "scoring_policy": "keep_highest",
            "allowed_attempts": str(self._attempt_limit or -1),
            "available": "false",  # unpublished, until the teacher has looked at it
        }
        for name, value in (settings | _build_time_settings(self._quiz.rules)).items():
            add_element(root, name, value)
        return root

    def build_assessment(self) -> Element:
        root = Element("questestinterop", xmlns=_QTI_NAMESPACE)
        assessment = add_element(root, "assessment", ident=self._quiz_id, title=self._quiz.title)
        add_metadata_fields(
            add_element(assessment, "qtimetadata"),
            cc_maxattempts=str(self._attempt_limit or "unlimited"),
        )
        section = add_element(assessment, "section", ident="root_section")
        if self._quiz.draw_count:
            self._add_pool(section, self._quiz.draw_count)
        for item in self._quiz.items:
            if self._quiz.draw_count and item.is_scored:
                continue
            if len(self._questions[item]) > 1:
                self._add_group(section, item.id, [item], pick_count=1)
            else:
                self._add_item(section, item)
        return root

    def _add_pool(self, section: Element, draw_count: int) -> None:
        items = [item for item in self._quiz.items if item.is_scored]
        if len({item.goal for item in items}) > 1:
            self._losses.add_warnings(self._quiz.name, [_GOAL_SPREAD_WARNING])
        if all(len(self._questions[item]) == 1 for item in items):
            self._add_group(section, "pool", items, draw_count)
            return
        # One group of all the variants could give a student the same template twice.
        self._losses.add_warnings(self._quiz.name, [_SPLIT_POOL_WARNING])
        items.sort(key=lambda item: item.goal)
        for index in range(draw_count):
            start, stop = (bound * len(items) // draw_count for bound in (index, index + 1))
            self._add_group(section, f"pool {index + 1}", items[start:stop], pick_count=1)

    def _add_group(
        self, parent: Element, title: str, items: list[QuizItem], pick_count: int
    ) -> None:
        group_id = _create_id(self._quiz_id, "group", items[0].id)
        group = add_element(parent, "section", ident=group_id, title=title)
        selection = add_element(group, "selection_ordering/selection")
        add_element(selection, "selection_number", str(pick_count))
        add_element(selection, "selection_extension/points_per_item", f"{items[0].points:g}")
        for item in items:
            self._add_item(group, item)

    def _add_item(self, parent: Element, item: QuizItem) -> None:
        warnings = [_TEMPLATE_WARNING] if item.is_template else []
        for title, question in self._questions[item].items():
            element = add_element(
                parent, "item", ident=_create_id(self._quiz_id, title), title=title
            )
            ItemWriter(element).write_question(question, item.points)
            warnings += _iter_warnings(question)
        self._losses.add_warnings(f"{self._quiz.name}/{item.id}", warnings)


def _build_time_settings(rules: QuizRules) -> dict[str, str]:
    schedule = rules.build_schedule()
    times = {"unlock_at": schedule.opens, "due_at": schedule.closes, "lock_at": schedule.closes}
    settings = {name: f"{time:%Y-%m-%dT%H:%M:%S}" for name, time in times.items() if time}  # UTC
    if schedule.time_limit:
        settings["time_limit"] = str(ceil(schedule.time_limit / timedelta(minutes=1)))
    # Canvas can postpone showing the keys, but would show the explanations at once.
    return settings | ({"hide_results": "always"} if rules.secret else {})


def _iter_warnings(question: Question) -> Iterator[str]:
    if question.kind in _WARNINGS_BY_KIND:
        yield _WARNINGS_BY_KIND[question.kind]
    if question.mistakes and not isinstance(question, SelectionQuestion):
        yield _MISTAKE_WARNING
    match question:
        case MultiSelectQuestion() if 2 * len(question.key) != len(question.options):
            yield _PENALTY_WARNING
        case TextQuestion(is_exact=True) | GapQuestion(is_exact=True):
            yield _CASE_WARNING
        case NumberQuestion() if (exponent := find_scale_exponent(question)) != 0:
            yield _NUMBER_AS_TEXT_WARNING if exponent is None else _SCALE_WARNING
