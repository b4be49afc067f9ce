"""The keys that the server enforces, and what a secret quiz hides."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from helpers import write_files

from grader.course.model import load_course
from grader.study.quiz.api import open_quiz
from grader.study.quiz.rules import ExtraTime, parse_extra_time
from grader.util.errors import UserError


@pytest.fixture
def load_rules(tmp_path):
    def load_rules(text):
        files = {
            "course.yaml": "timezone: Europe/London",
            "quizzes/q.yaml": f"{text}\nquestions: [{{question: Is it?, answer: true}}]\n",
        }
        return open_quiz(load_course(write_files(tmp_path, files)), "q").rules

    return load_rules


@pytest.mark.parametrize("date", ["2031-07-01", "1 July 2031", "Tue, Jul 1st 2031"])
def test_a_date_alone_opens_at_its_start_and_closes_at_its_end(load_rules, date):
    schedule = load_rules(f"opens: {date}\ncloses: {date}").build_schedule()
    assert schedule.opens == datetime(2031, 6, 30, 23, tzinfo=UTC)
    assert schedule.closes == datetime(2031, 7, 1, 22, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize("time", ["2031-07-01 17:00", "1 July 2031 5pm", "2031-07-01T16:00:00Z"])
def test_opening_time_is_read_as_written(load_rules, time):
    assert load_rules(f"Opens: {time}").opens == datetime(2031, 7, 1, 16, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time_limit: 30", "with its unit"),
        ("time_limit: 0", "with its unit"),
        ("max_attempts: 0", "too small"),
        ("max_attempts: 21", "too large"),
        ("secret: perhaps", "true or false"),
        ("closes: 01/02/2031", "just one way"),
        ("closes: 2031-01-01\nopens: 2031-01-02", "not after"),
    ],
)
def test_invalid_rule_names_its_line(load_rules, text, message):
    with pytest.raises(UserError, match=f"line 1: .*{message}"):
        load_rules(text)


@pytest.mark.parametrize("text", ["50%", "+50 %", "1.5x", "x1,5", "1.5\u00d7", "15 min", "0.25h"])
def test_extra_time_lengthens_the_limit(load_rules, text):
    schedule = load_rules("time_limit: 30m").build_schedule(parse_extra_time(text))
    assert schedule.time_limit == timedelta(minutes=45)


@pytest.mark.parametrize("text", ["15", "1.5", "0.5x", "-10%", "double"])
def test_ambiguous_extra_time_is_refused(text):
    with pytest.raises(ValueError, match="Write 50%"):
        parse_extra_time(text)


def test_extra_time_gives_no_limit_to_an_unlimited_quiz(load_rules):
    assert load_rules("secret: yes").build_schedule(ExtraTime(0.5)) == (None, None, None)


@pytest.mark.parametrize("key", ["order: [A1, B2]", "pairs: {x: A1, y: B2}"])
def test_secret_order_of_two_options_does_not_reveal_the_key(load_item, key):
    question = load_item(f"question: Arrange.\n{key}").draw_question(0)
    orders = {tuple(question.shuffle_secret_options(Random(seed)).values()) for seed in range(20)}
    assert orders == {("A1", "B2"), ("B2", "A1")}


@pytest.mark.parametrize("text", ["(a); 2", "(a), 4/2"])
def test_secret_gap_accepts_a_key_that_starts_with_a_bracket(load_item, text):
    question = load_item("question: Fill [[(a)]] and [[2]].").draw_question(0)
    assert question.compute_credit(question.parse_secret_response(text, {})) == 1
