"""`shuffle: false`, options that stay last, and repeated lines in an order question."""

from random import Random
from xml.etree import ElementTree

import pytest

from grader.study.quiz.api import build_released_quiz, open_quiz
from grader.study.quiz.moodle_xml import write_moodle_xml
from grader.util.errors import UserError


def collect_orders(item):
    question = item.draw_question(0)
    return {tuple(question.shuffle_options(Random(seed)).values()) for seed in range(40)}


@pytest.mark.parametrize(
    ("option", "is_last"),
    [
        ("None of the above", True),
        ("all of these.", True),
        ("All the above", True),
        ("Neither", True),
        ("None of the other options is correct", True),
        ("All three of them", True),
        ("None", False),
        ("All of the points", False),
        ("Both centroids move", False),
    ],
)
def test_only_catch_all_options_stay_last(load_item, option, is_last):
    orders = collect_orders(load_item(f"question: Q\nanswer: {option}\nwrong: [red, green]"))
    assert len(orders) == (2 if is_last else 6)
    assert all(order[-1] == option for order in orders) == is_last


def test_none_follows_all_whichever_is_right(load_item):
    item = load_item("question: Q\nanswer: None of these\nwrong: [All of these, red]")
    assert collect_orders(item) == {("red", "All of these", "None of these")}


def test_shuffle_setting_reaches_the_handout_and_moodle(create_course, tmp_path):
    course = create_course("""
        shuffle: false
        questions:
        - {question: A, answer: mid, options: [low, mid, high]}
        - {question: B, answer: mid, options: [low, mid, high], shuffle: true}
        - {question: C, answer: mid, wrong: [low, high]}
        - {question: D, answer: None of these, wrong: [low, high]}
    """)
    items = open_quiz(create_course(build_released_quiz(course, "q"), "handout"), "q").items
    assert collect_orders(items[0]) == {("low", "mid", "high")}
    assert [len(collect_orders(item)) for item in items] == [1, 6, 6, 2]
    write_moodle_xml(course, course.get_assignment(None), tmp_path / "bank.xml")
    entries = ElementTree.parse(tmp_path / "bank.xml").findall("question[@type='multichoice']")
    flags = [entry.findtext("shuffleanswers") for entry in entries]
    assert flags == ["false", "true", "true", "false"]
    assert entries[3].findall("answer/text")[-1].text == "None of these"


def test_shuffle_false_requires_options(load_item):
    with pytest.raises(UserError, match="always be first"):
        load_item("question: Q\nanswer: mid\nwrong: [low]\nshuffle: false")


@pytest.mark.parametrize("text", ["a b c", "c b a", "assign; move; assign"])
def test_repeated_steps_are_interchangeable(load_item, text):
    question = load_item("question: Q\norder: [assign, move, assign]").draw_question(0)
    response = question.parse_response(text, {"a": "assign", "b": "move", "c": "assign"})
    assert question.compute_credit(response) == 1


def test_an_order_needs_two_different_steps(load_item):
    with pytest.raises(UserError, match="steps that differ"):
        load_item("question: Q\norder: [move, move]")


def test_a_template_repeats_only_the_steps_that_its_source_repeats(load_item):
    item = load_item("""
        values: {a: 1..2, b: 1..2}
        question: Q
        order: ["{{ a }}", stop, "{{ b }}", stop]
    """)
    assert {len(set(item.draw_question(variant).options)) for variant in range(12)} == {3}
