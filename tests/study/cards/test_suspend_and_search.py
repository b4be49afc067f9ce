"""Suspension, search, the count of cards left, and typed quantities."""

import pytest
from helpers import run_grader

from grader.study.cards.api import bring_cards_forward
from grader.study.cards.catalog import search_cards, set_cards_suspended
from grader.study.cards.model import Card, Rating
from grader.study.cards.overview import build_overview
from grader.study.cards.typed_answers import is_correct_answer
from grader.util.errors import UserError


@pytest.mark.parametrize(("limit", "expected_ids"), [(0, "fg"), (1, "fg"), (4, "fgab")])
def test_the_count_left_matches_the_overview_after_a_goal(student, limit, expected_ids):
    student.write_plain_deck("abcdefg")
    bring_cards_forward(student.course, "fg", student.now)
    with student.open_session(new_per_day=limit) as session:
        for index, card_id in enumerate(expected_ids):
            assert session.get_next_card(student.now).id == card_id
            overview = build_overview(student.course, (), limit, student.now)
            assert session.remaining_count == overview.due + overview.new
            assert session.remaining_count == len(expected_ids) - index
            session.rate_card(Rating.GOOD, student.now)
        assert session.remaining_count == 0


def test_a_suspended_card_is_omitted_and_keeps_its_state(student):
    student.write_plain_deck("abc")
    with student.open_session() as session:
        session.rate_card(Rating.AGAIN, student.now)
    state = student.get_state("a")
    assert set_cards_suspended(student.course, "ab", True, student.now) == ["a", "b"]
    assert student.count_due() == (0, 1)
    assert bring_cards_forward(student.course, "ab", student.now) == 0
    assert student.run_session_for_ids(weak_only=True) == []
    assert student.run_session_for_ids(cram=True) == ["c"]
    assert set_cards_suspended(student.course, "ac", False, student.now) == ["a"]
    assert student.get_state("a") == state
    assert student.run_session_for_ids() == ["a", "c"]


def test_an_unknown_id_suspends_nothing(student):
    student.write_plain_deck("ab")
    with pytest.raises(UserError, match="no card 'z'"):
        set_cards_suspended(student.course, "az", True, student.now)
    assert student.count_due() == (0, 2)


def test_suspension_in_a_session_refills_the_queue_and_can_be_undone(student):
    student.write_plain_deck("abc")
    with student.open_session(new_per_day=2) as session:
        session.suspend_card(student.now)
        assert (session.get_next_card(student.now).id, session.remaining_count) == ("b", 2)
        assert session.undo_review(student.now)
        assert (session.get_next_card(student.now).id, session.remaining_count) == ("a", 2)


@pytest.mark.parametrize(
    ("search_text", "expected_ids"),
    [("GINI", ["gini", "pure"]), ("node gini", ["pure"]), ("CAF\u00c9", ["gini"]), ("%", [])],
)
def test_search_requires_every_word_and_lists_a_card_once(student, search_text, expected_ids):
    student.write_deck("""
        cards:
        - {id: gini, front: Impurity, back: A mix, note: caf\u00e9, two_way: true}
        - {id: pure, cloze: "A pure {{node}} has Gini 0"}
    """)
    listings = search_cards(student.course, (), search_text, False, student.now)
    assert [listing.card.id for listing in listings] == expected_ids


def test_commands_suspend_list_and_unsuspend(student):
    student.write_plain_deck("ab")

    def run_cards(*arguments, stdin=""):
        return run_grader("cards", *arguments, cwd=student.root, stdin=stdin).stdout

    assert "--unsuspend a`" in run_cards(stdin="s\nq\n")
    assert run_cards("--suspended").startswith("a  (deck, suspended)\n  ask a\n  tell a\n\n1 card.")
    assert "back in the schedule" in run_cards("--unsuspend", "a")
    assert student.count_due() == (0, 2)


@pytest.mark.parametrize(
    ("accepted", "answer", "is_correct"),
    [
        *(("2 bits", answer, True) for answer in ("2.0 bits", "2,0 Bits.", "4/2 bits", "2.0bits")),
        *(("2 bits", answer, False) for answer in ("2.1 bits", "2 bytes", "-2 bits", "20 bits")),
        ("0.971 bits", "0.97095 bits", True),
        ("(1, 2.5)", "1, 5/2", True),
        ("2", "2 million", False),
    ],
)
def test_quantities_are_compared_by_value(accepted, answer, is_correct):
    assert is_correct_answer(answer, Card("id", 1, "deck", "", "", "", accepted)) == is_correct
