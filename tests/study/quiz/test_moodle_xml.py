"""The Moodle XML export, checked against Moodle's importer (question/format/xml/format.php)."""

import html
import re
from xml.etree import ElementTree

import pytest
from helpers import ROOT

from grader.course.model import load_course
from grader.study.quiz.moodle_xml import write_moodle_xml

IMPORTED_TYPES = {
    "multichoice",
    "truefalse",
    "numerical",
    "shortanswer",
    "matching",
    "cloze",
    "essay",
}
ALLOWED_GRADES = [0, *(sign / n for n in range(1, 11) for sign in (1, -1))]


def export_bank(course, tmp_path):
    warnings = write_moodle_xml(course, course.get_assignment(None), tmp_path / "bank.xml")
    entries = ElementTree.parse(tmp_path / "bank.xml").getroot()
    return [entry for entry in entries if entry.get("type") != "category"], entries, warnings


@pytest.fixture
def export_question(create_course, tmp_path):
    return lambda source: export_bank(create_course(f"questions:\n- {{id: x, {source}}}"), tmp_path)


def get_answer_grades(question):
    return {a.findtext("text"): float(a.get("fraction")) for a in question.findall("answer")}


def test_the_bundled_course_meets_the_importers_rules(tmp_path):
    questions, entries, warnings = export_bank(load_course(ROOT), tmp_path)
    assert {question.get("type") for question in questions} == IMPORTED_TYPES
    for question in questions:
        assert question.findtext("name/text")
        assert question.findtext("questiontext/text")
        grades = [percent / 100 for percent in get_answer_grades(question).values()]
        assert all(min(abs(grade - g) for g in ALLOWED_GRADES) < 1e-5 for grade in grades)
        if question.findtext("single") == "false":
            assert sum(grade for grade in grades if grade > 0) == pytest.approx(1)
            assert sum(grades) == pytest.approx(0, abs=1e-5)
        elif grades:
            assert max(grades) == 1
    draws = [q for q in questions if q.findtext("name/text").startswith("gini-of-a-group (")]
    assert len({draw.findtext("questiontext/text") for draw in draws}) == 10
    categories = [entry.findtext("category/text", "") for entry in entries]
    assert any(category.endswith("/level-check/gini-of-a-group") for category in categories)
    assert any("level-check/knn-steps" in line and "matching" in line for line in warnings)


def test_a_number_keeps_its_tolerance_and_its_mistakes(export_question):
    source = "question: Q, answer: 5/18, mistakes: [{answer: 0.5, explanation: No.}]"
    [question], _, _ = export_question(source)
    assert get_answer_grades(question) == {"0.27777777777778": 100, "0.5": 0}
    assert question.findtext("answer/tolerance") == "0.0005"
    assert question.findall("answer")[1].findtext("feedback/text") == "No."
    assert "3 decimal places" in question.findtext("questiontext/text")


def test_markup_and_wildcards_are_escaped(export_question):
    [question], _, _ = export_question(r'question: "<b>]]>\e", answer: 2*p')
    assert question.findtext("questiontext/text") == r"&lt;b&gt;]]&gt;\x1b"
    assert get_answer_grades(question) == {r"2\*p": 100}


def test_cloze_syntax_in_a_gap_is_escaped(export_question):
    [question], _, _ = export_question("question: '{1:SA:=no} [[a~b#}|c]] [[0,5]]'")
    text_gap, number_gap = re.findall(r"\{1:(\w+):=(.*?)\}", question.findtext("questiontext/text"))
    assert [*map(html.unescape, text_gap[1].split("~="))] == ["a~b#}", "c"]
    assert not re.search("(?<!&)#", text_gap[1])
    assert number_gap == ("NUMERICAL", "0.5:0")


@pytest.mark.parametrize(
    ("gap", "expected"),
    [
        ("100%", "{1:SHORTANSWER:=100%~=100 %~=1}"),
        ("1/2", "{1:SHORTANSWER:=1/2~=0.5}"),
        ("1/3", "{1:SHORTANSWER:=1/3}"),
        ("007", "{1:SHORTANSWER:=007}"),
        ("xs[0]", "{1:SHORTANSWER:=xs[0]}"),
        ("6.6e-34", "{1:SHORTANSWER:=6.6e-34}"),
        ("18446744073709551616", "{1:SHORTANSWER:=18446744073709551616}"),
        ("1.6e-19|100", "{1:NUMERICAL:=1.6e-19:0~=100:0}"),
    ],
)
def test_a_gap_is_numerical_only_if_moodle_marks_it_correctly(export_question, gap, expected):
    [question], _, _ = export_question(f"question: '[[{gap}]]'")
    assert question.findtext("questiontext/text") == expected


@pytest.mark.parametrize(
    ("key", "expected_key", "expected_tolerance", "instruction"),
    [
        ("1.6e-19", "1.6e-19", "5e-21", "2 significant figures"),
        ("6.626e-34", "6.626", "0.0005", "in units of 1e-34"),
        ("1.5e400", "1.5", "0", "in units of 1e400"),
        ("6.022e23", "6.022e+23", "0", "whole number"),
        ("1, tolerance: 0.12345678", "1", "0.12345678", "within 0.12345678"),
        ("18446744073709551616", "18446744073709551616", None, "every digit"),
    ],
)
def test_a_number_is_exact_at_any_magnitude(
    export_question, key, expected_key, expected_tolerance, instruction
):
    [question], _, _ = export_question(f"question: Q, answer: {key}")
    assert get_answer_grades(question) == {expected_key: 100}
    assert question.findtext("answer/tolerance") == expected_tolerance
    assert question.get("type") == ("numerical" if expected_tolerance else "shortanswer")
    assert instruction in question.findtext("questiontext/text")


@pytest.mark.parametrize("source", ["order: [a<b, '&lt;']", "pairs: {x: a<b, y: '&lt;'}"])
def test_match_and_order_options_are_escaped(export_question, source):
    [question], _, _ = export_question(f"question: Q, {source}")
    options = [element.findtext("answer/text") for element in question.iter("subquestion")]
    assert options == ["a&lt;b", "&amp;lt;"]


def test_a_match_keeps_its_decoys(export_question):
    [question], _, _ = export_question("question: Q, pairs: {a: one, b: two}, decoys: three")
    pairs = [(s.findtext("text"), s.findtext("answer/text")) for s in question.iter("subquestion")]
    assert pairs == [("a", "one"), ("b", "two"), ("", "three")]


def test_unsupported_question_is_omitted_with_a_warning(export_question):
    questions, _, warnings = export_question(f"question: Q, answer: [a, b], wrong: {[*range(11)]}")
    assert questions == []
    assert any(line.startswith("Left out") and "q/x" in line for line in warnings)
