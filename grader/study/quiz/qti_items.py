"""One question as a QTI 1.2 `item`, in the shape that Canvas's own export has.

Canvas's importer gives full credit to every typed or numeric answer that an item mentions, so a
known mistake is written only for a question with options.
"""

from collections.abc import Iterable, Iterator
from html import unescape
from itertools import count
from xml.etree.ElementTree import Element, SubElement

from grader.study.precision import format_number, get_unit
from grader.study.quiz.export_common import (
    format_general_feedback,
    list_matching_pairs,
    list_shuffled_options,
    split_html_at_gaps,
    to_xml_text,
)
from grader.study.quiz.export_numbers import (
    format_all_digits,
    format_number_prompt,
    is_long_integer,
    list_spellings,
)
from grader.study.quiz.option_questions import (
    ArrangementQuestion,
    MultiSelectQuestion,
    SelectionQuestion,
    TrueFalseQuestion,
)
from grader.study.quiz.qti_numbers import find_scale_exponent
from grader.study.quiz.question import Question
from grader.study.quiz.typed_questions import GapQuestion, NumberQuestion, TextQuestion
from grader.study.text_layout import format_html

_RESPONSE_ID = "response1"


def add_element(parent: Element, path: str, text: str = "", **attributes: str) -> Element:
    """Add the nested elements that `path` names, such as "a/b", and return the innermost."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = to_xml_text(text) or None
    parent.attrib |= {name: to_xml_text(value) for name, value in attributes.items()}
    return parent


def add_metadata_fields(metadata: Element, **entries: str) -> None:
    for label, entry in entries.items():
        field = add_element(metadata, "qtimetadatafield")
        add_element(field, "fieldlabel", label)
        add_element(field, "fieldentry", entry)


class ItemWriter:
    """Fills in the empty `item` element of one question."""

    def __init__(self, item: Element) -> None:
        self._item = item
        self._metadata = add_element(item, "itemmetadata/qtimetadata")
        self._presentation = add_element(item, "presentation")
        self._prompt = add_element(self._presentation, "material/mattext", texttype="text/html")
        self._processing = add_element(item, "resprocessing")
        score_range = {"minvalue": "0", "maxvalue": "100", "vartype": "Decimal"}
        add_element(self._processing, "outcomes/decvar", varname="SCORE", **score_range)
        self._answer_ids: Iterator[str] = map(str, count(1001))  # Canvas keeps only numeric IDs.

    def write_question(self, question: Question, points: float) -> None:
        self._set_prompt(format_html(question.prompt))
        if feedback := format_general_feedback(question).strip():
            add_element(self._add_feedback("general_fb", feedback), "other")
        type_name = f"{self._add_key(question)}_question"
        add_metadata_fields(self._metadata, question_type=type_name, points_possible=f"{points:g}")

    def _set_prompt(self, html: str) -> None:
        self._prompt.text = to_xml_text(f"<div>{html}</div>")

    def _add_key(self, question: Question) -> str:
        """Add the elements specific to the question's kind, and return Canvas's type name."""
        match question:
            case MultiSelectQuestion():
                self._add_selection(question, "Multiple")
                return "multiple_answers"
            case SelectionQuestion():
                self._add_selection(question, "Single")
                return "multiple_choice"
            case TrueFalseQuestion():
                words = [word.capitalize() for word in question.words]
                ids = self._assign_ids(words)
                self._add_choices(_RESPONSE_ID, ids, "Single")
                _add_test(self._add_full_score(), ids[words[not question.is_true]])
                # Canvas's own type can only be labelled True and False.
                return "true_false" if words[0] == "True" else "multiple_choice"
            case NumberQuestion():
                return self._add_number(question)
            case TextQuestion():
                return self._add_short_answer(_list_accepted(question.accepted, question.is_exact))
            case GapQuestion():
                self._add_gaps(question)
                return "fill_in_multiple_blanks"
            case ArrangementQuestion():
                ids = self._assign_ids(list_shuffled_options(question))
                pairs = list_matching_pairs(question)
                for row, option in pairs:
                    response_id = f"response_{next(self._answer_ids)}"
                    self._add_choices(response_id, ids, "Single", row)
                    self._add_partial_score(response_id, ids[option], len(pairs))
                return "matching"
        self._add_text_field()
        add_element(self._add_condition("No"), "conditionvar/other")
        return "essay"

    def _add_selection(self, question: SelectionQuestion, cardinality: str) -> None:
        ids = self._assign_ids(list_shuffled_options(question))
        self._add_choices(_RESPONSE_ID, ids, cardinality, allows_layout=True)
        for option, feedback in question.mistakes.items():
            _add_test(self._add_feedback(f"{ids[option]}_fb", feedback), ids[option])
        tests = self._add_full_score()
        if cardinality == "Single":
            _add_test(tests, ids[question.key[0]])
            return
        tests = add_element(tests, "and")
        for option, answer_id in ids.items():
            _add_test(tests if option in question.key else add_element(tests, "not"), answer_id)

    def _add_number(self, question: NumberQuestion) -> str:
        exponent = find_scale_exponent(question)
        self._set_prompt(format_html(format_number_prompt(question, exponent or 0)))
        if is_long_integer(question):
            return self._add_short_answer([format_all_digits(question.value)])
        if exponent is None:
            keys = question.answer, question.format_solution()
            return self._add_short_answer(
                _list_accepted([k.removesuffix("%") for k in keys], False)
            )
        value, tolerance = (n * get_unit(exponent) for n in (question.value, question.tolerance))
        self._add_text_field(fibtype="Decimal")
        alternatives = add_element(self._add_full_score(), "or")
        _add_test(alternatives, format_number(value))
        bounds = add_element(alternatives, "and")
        add_element(bounds, "vargte", format_number(value - tolerance), respident=_RESPONSE_ID)
        add_element(bounds, "varlte", format_number(value + tolerance), respident=_RESPONSE_ID)
        return "numerical"

    def _add_short_answer(self, accepted: list[str]) -> str:
        self._add_text_field()
        tests = self._add_full_score()
        for answer in accepted:
            _add_test(tests, answer)
        return "short_answer"

    def _add_gaps(self, question: GapQuestion) -> None:
        html, *following_parts = split_html_at_gaps(question)
        prefix = "gap"
        while f"[{prefix}" in question.source:  # Canvas would take the author's text for a gap.
            prefix += "x"
        for number, (accepted, part) in enumerate(zip(question.gaps, following_parts, strict=True)):
            name = f"{prefix}{number + 1}"
            html += f"[{name}]{part}"
            ids = self._assign_ids(_list_accepted(accepted, question.is_exact))
            self._add_choices(f"response_{name}", ids, "Single", name)
            self._add_partial_score(f"response_{name}", ids[accepted[0]], len(question.gaps))
        self._set_prompt(html)

    def _assign_ids(self, options: list[str]) -> dict[str, str]:
        return dict(zip(options, self._answer_ids, strict=False))

    def _add_choices(
        self,
        response_id: str,
        ids_by_option: dict[str, str],
        cardinality: str,
        row: str = "",
        allows_layout: bool = False,
    ) -> None:
        response = add_element(
            self._presentation, "response_lid", ident=response_id, rcardinality=cardinality
        )
        if row:
            _add_prose(response, row)
        choices = add_element(response, "render_choice")
        for option, answer_id in ids_by_option.items():
            label = add_element(choices, "response_label", ident=answer_id)
            if allows_layout:
                _add_prose(label, option)
            else:
                add_element(label, "material/mattext", option, texttype="text/plain")

    def _add_text_field(self, **attributes: str) -> None:
        response = add_element(
            self._presentation, "response_str", ident=_RESPONSE_ID, rcardinality="Single"
        )
        field = add_element(response, "render_fib", **attributes)
        add_element(field, "response_label", ident="answer1")

    def _add_condition(self, continues: str) -> Element:
        return add_element(self._processing, "respcondition", **{"continue": continues})

    def _add_full_score(self) -> Element:
        """Add a condition that earns all the points, and return the parent of its tests."""
        condition = self._add_condition("No")
        tests = add_element(condition, "conditionvar")
        add_element(condition, "setvar", "100", varname="SCORE", action="Set")
        return tests

    def _add_partial_score(self, response_id: str, answer_id: str, part_count: int) -> None:
        condition = self._add_condition("Yes")
        _add_test(add_element(condition, "conditionvar"), answer_id, response_id)
        add_element(condition, "setvar", f"{100 / part_count:.2f}", varname="SCORE", action="Add")

    def _add_feedback(self, feedback_id: str, prose: str) -> Element:
        """Add a condition that shows `prose`, and return the parent of its tests."""
        feedback = add_element(self._item, "itemfeedback", ident=feedback_id)
        _add_prose(add_element(feedback, "flow_mat"), prose)
        condition = self._add_condition("Yes")
        tests = add_element(condition, "conditionvar")
        add_element(condition, "displayfeedback", feedbacktype="Response", linkrefid=feedback_id)
        return tests


def _add_prose(parent: Element, prose: str) -> None:
    """Use HTML only for a layout: Canvas's importer mangles entities in HTML that has no tag."""
    html = format_html(prose)
    text, subtype = (html, "html") if "<" in html else (unescape(html), "plain")
    add_element(parent, "material/mattext", text, texttype=f"text/{subtype}")


def _add_test(parent: Element, expected: str, response_id: str = _RESPONSE_ID) -> None:
    add_element(parent, "varequal", expected, respident=response_id)


def _list_accepted(keys: Iterable[str], is_exact: bool) -> list[str]:
    spellings = (text for key in keys for text in ([key] if is_exact else list_spellings(key)))
    return [*dict.fromkeys(spellings)]
