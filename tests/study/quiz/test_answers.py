"""Parsing and scoring of typed responses."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.study.answer_parsing import AnswerParseError, parse_number

SEVERAL = "question: Q\nanswer: [red, green]\nwrong: [blue, grey, pink]"
ORDER = "question: Q\norder: [one, two, three]"
MATCH = "question: Q\npairs: {cat: miaow, dog: woof}\ndecoys: moo"


def score_response(question, text):
    options_by_label = dict(zip("abcdefgh", question.options, strict=False))
    return question.compute_credit(question.parse_response(text, options_by_label))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0", 0),
        (".5", 0.5),
        ("5.", 5),
        ("1,5", 1.5),
        ("0,278", 0.278),
        ("1.000", 1),
        ("1234,567", 1234.567),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,000,000", 1e6),
        ("1\u202f000", 1000),
        ("\u22120.5", -0.5),
        ("\u2013 0.5\u200b", -0.5),
        ("\u00a01 / 4 ", 0.25),
        ("\u00bd", 0.5),
        ("\uff12\uff15\uff05", 0.25),
        ("12,5 %", 0.125),
        ("1E-3", 0.001),
        ("= 3", 3),
    ],
)
def test_number_formats_are_parsed(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize(
    "text",
    [
        *("", "abc", "1,000", "-12,345", "1/1,000", "1/0", "nan", "inf", "1e999", "1 1/2", "2^3"),
        *("2\u00b2", "1\u00bd", "1 2", "1,2,3", "1.2.3", "1_000", "--1", "1/2/3", "0.5 0.6", "%"),
    ],
)
def test_invalid_or_ambiguous_number_is_rejected(text):
    with pytest.raises(AnswerParseError):
        parse_number(text)


@pytest.mark.parametrize(
    ("source", "correct", "incorrect"),
    [
        (
            "answer: 0.278",
            ["0.278", "5/18", "27.8%", "0,278", "0.27778"],
            ["0.28", "0.277", "27.8"],
        ),
        ("answer: 5/18", ["0.278", "10/36"], ["0.2785"]),
        ("answer: 0.125\ndecimals: 2", ["0.12", "0.13", "1/8"], ["0.119", "0.131"]),
        ("answer: 0", ["0", "-0", "0.000", "0%", "0/5"], ["0.001", "0.4"]),
        ("answer: 0.50", ["1/2", "0.504"], ["0.54"]),
        ("answer: 10\ntolerance: 0.5", ["9.5", "10.5"], ["10.51"]),
        ("answer: 75%", ["75", "75%", "0.75", "3/4"], ["7.5", "76%"]),
        ("answer: k-means", ["K means", "kmeans.", "the k\u2013means"], ["kNN", "means"]),
        ("answer: [ID3, C4.5]", ["id 3", "c4.5"], ["C45"]),
        ("answer: a-b", ["a - b"], ["ab"]),
        ("answer: None\nexact: true", [" None "], ["none"]),
        ("answer: 50:50", ["50 : 50"], ["3050"]),
        ("answer: 010", ["010"], ["8", "10"]),
        ("answer: no", ["no", "N", "false"], ["yes", "T"]),
        ("answer: no\nwrong: [yes, 0.50]", ["a", "(A)", "No"], ["b", "0.50"]),
        ("options: [0.50, 50:50]\nanswer: 50:50", ["b", "50:50"], ["a"]),
    ],
)
def test_right_and_wrong_answers(load_item, source, correct, incorrect):
    question = load_item(f"question: Q\n{source}").draw_question(0)
    assert [score_response(question, text) for text in correct] == [1] * len(correct)
    assert [score_response(question, text) for text in incorrect] == [0] * len(incorrect)


def test_a_percent_sign_is_a_unit_where_the_question_asks_for_a_percentage(load_item):
    question = load_item("question: What percentage is it?\nanswer: 75").draw_question(0)
    assert score_response(question, "75%") == score_response(question, "75") == 1
    assert score_response(load_item("question: How many?\nanswer: 75").draw_question(0), "75%") == 0


@pytest.mark.parametrize(
    ("source", "text", "credit"),
    [
        (SEVERAL, "a b", 1),
        (SEVERAL, "BA", 1),
        (SEVERAL, "a, and b", 1),
        (SEVERAL, "green; red", 1),
        (SEVERAL, "a a", 1 / 2),
        (SEVERAL, "a b c", 2 / 3),
        (SEVERAL, "abcde", 0),
        (SEVERAL, "c", 0),
        (ORDER, "a > b > c", 1),
        (ORDER, "a c b", 1 / 3),
        (MATCH, "a b", 1),
        (MATCH, "2b, 1-a", 1),
        (MATCH, "a c", 1 / 2),
        ("question: '[[a b|c]] and [[0.5]]'", "A B; 1/2", 1),
        ("question: '[[a b|c]] and [[0.5]]'", "c, 0,5", 1),
        ("question: '[[a b|c]] and [[0.5]]'", "c 0.4", 1 / 2),
    ],
)
def test_partial_credit(load_item, source, text, credit):
    assert score_response(load_item(source).draw_question(0), text) == pytest.approx(credit)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("question: Q\nanswer: xx\nwrong: yy", "c"),
        ("question: Q\nanswer: xx\nwrong: yy", "a b"),
        ("question: Q\nanswer: true", "maybe"),
        (SEVERAL, "a z"),
        (ORDER, "a b"),
        (ORDER, "a a b"),
        (MATCH, "1a 1b"),
        ("question: '[[a]] and [[b]]'", "a"),
        ("question: '[[1000]]'", "1,000"),
    ],
)
def test_unparsable_input_raises(load_item, source, text):
    with pytest.raises(AnswerParseError):
        score_response(load_item(source).draw_question(0), text)


def test_any_input_raises_or_earns_credit_between_0_and_1(load_item):
    kinds = (SEVERAL, ORDER, MATCH, "question: Q\nanswer: 2.5%", "question: '[[1]] [[b]]'")
    questions = [load_item(source).draw_question(0) for source in kinds]

    @settings(derandomize=True, database=None, deadline=None, max_examples=200)
    @given(st.text("abc12 ,.;/%-e\u00b2\u0663", max_size=8) | st.text(max_size=8))
    def check_input(text):
        for question in questions:
            try:
                credit = score_response(question, text)
            except AnswerParseError:
                continue
            assert 0 <= credit <= 1

    check_input()


def test_shuffled_options_never_match_the_key_order(load_item):
    question = load_item(ORDER).draw_question(0)
    orderings = {tuple(question.shuffle_options(Random(seed)).values()) for seed in range(60)}
    assert len(orderings) == 5
    assert ("one", "two", "three") not in orderings


def test_options_that_are_letters_get_numbers_as_labels(load_item):
    question = load_item("question: Q\nanswer: B\nwrong: [A, C]").draw_question(0)
    options_by_label = question.shuffle_options(Random(0))
    assert [*options_by_label] == ["1", "2", "3"]
    assert question.parse_response("b", options_by_label) == ("B",)


def test_listed_mistake_has_its_own_feedback(load_item):
    source = "question: Q\nanswer: 0.278\nmistakes:\n- {answer: 13/18, explanation: Subtract it.}"
    question = load_item(source).draw_question(0)
    assert question.get_feedback(("72.2%",)) == ["Subtract it."]
    assert "precision" in question.get_feedback(("0.28",))[0]
    assert question.get_feedback(("0.5",)) == []
    assert "3 decimal places" in question.get_instruction()
