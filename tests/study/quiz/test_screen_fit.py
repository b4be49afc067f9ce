"""Every bundled question and card fits a terminal of 80 columns and 24 rows."""

from random import Random

import pytest
from helpers import ROOT

from grader.cli import pager
from grader.cli.quiz_display import show_question
from grader.course.model import load_course
from grader.study.cards.deck import load_decks
from grader.study.quiz.api import open_quiz
from grader.study.quiz.session import SessionQuestion
from grader.study.sources import find_quiz_paths
from grader.study.text_layout import format_for_terminal

COURSE = load_course(ROOT)
CARD_FRAME_ROW_COUNT = 7  # the heading, the prompts and the empty lines


@pytest.fixture(autouse=True)
def _small_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr(pager, "is_interactive", lambda: True)


@pytest.mark.parametrize("name", find_quiz_paths(COURSE))
def test_every_question_fits_with_its_prompt(name, capsys):
    for item in open_quiz(COURSE, name).items:
        for variant in range(item.variant_count):
            question = item.draw_question(variant)
            options = question.shuffle_options(Random(variant))
            session_question = SessionQuestion(1, item, variant, question, options, None)
            show_question(session_question.build_question_view(), 1)
            lines = capsys.readouterr().out.strip("\n").split("\n")
            assert len(lines) < 24, item.id
            assert max(map(len, lines)) < 80, item.id


def test_every_card_fits_with_its_answer():
    for card in (card for deck in load_decks(COURSE) for card in deck.iter_cards()):
        lines = "\n".join(map(format_for_terminal, (card.question, card.answer, card.note)))
        assert lines.count("\n") + 1 + CARD_FRAME_ROW_COUNT <= 24, card.id
        assert max(map(len, lines.split("\n"))) < 80, card.id
