import pytest
from helpers import ROOT

from grader.study.cards.api import list_deck_files, load_card_ids, verify_decks
from grader.study.cards.deck import read_deck
from grader.study.cards.model import Card
from grader.study.cards.typed_answers import is_correct_answer
from grader.util.errors import UserError


def read_sides(path):
    return [
        (card.side, card.question, card.answer)
        for card in read_deck(path).check_valid().iter_cards()
    ]


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("front: no\n  back: 50:50", [(1, "no", "50:50")]),
        ("Front: 0.50\n  BACK: 010\n  Two-way: Yes", [(1, "0.50", "010"), (2, "010", "0.50")]),
        ("front: Q\n  typed: [0, zero]", [(1, "Q", "0")]),
        ("cloze: A {{b}} c {{ d }}", [(1, "A [...] c [...]", "A [b] c [d]")]),
        (
            "cloze: A {{c2::b::hint}} {{c1::c}}",
            [(1, "A b [...]", "A b [c]"), (2, "A [...: hint] c", "A [b] c")],
        ),
        ("cloze: A {{c1::x[::n[0]]::a::b}}", [(1, "A [...: a::b]", "A [x[::n[0]]]")]),
        ("cloze: A {{c1::{1:{2:3}}[1]}} b", [(1, "A [...] b", "A [{1:{2:3}}[1]] b")]),
        ("cloze: A {1:{{c1::2}}}", [(1, "A {1:[...]}", "A {1:[2]}")]),
        ("cloze: A {{c1::{}} b {{c1::}}}", [(1, "A [...] b [...]", "A [{] b [}]")]),
        ("cloze: A {{c1::x[::2]}}", [(1, "A [...]", "A [x[::2]]")]),
        ("cloze: A {{std::map}} {{{1, 2}}}", [(1, "A [...] [...]", "A [std::map] [{1, 2}]")]),
    ],
)
def test_each_kind_keeps_its_text_as_typed(student, card, expected):
    assert read_sides(student.write_deck(f"cards:\n- id: a\n  {card}\n")) == expected


@pytest.mark.parametrize(
    ("card", "line", "expected_text"),
    [
        ("front: Q\n  back: A", 3, "has no id"),
        ("id: a\n  front: Q", 3, "has no back"),
        ("id: a\n  front: Q\n  back:", 5, "has no back"),
        ("id: a\n  back: A", 3, "has no front"),
        ("id: a\n  front: Q\n  bakc: A", 5, "Did you mean 'back'?"),
        ("id: a\n  front: Q\n  back: [A, B]", 5, "expected text"),
        ("id: a\n  front: Q\n  back: A\n  two_way: maybe", 6, "true or false"),
        ("id: a\n  front: Q\n  back: A\n  typed: A", 5, "takes no 'back'"),
        ("id: a\n  front: Q\n  typed: []", 5, "is empty"),
        ("id: a\n  front: Q\n  typed: [0, 1, 2]", 5, "can be one answer or a list"),
        ("id: a\n  cloze: no gap", 4, "needs a gap"),
        ("id: a\n  cloze: a {{b} and {{c}}", 4, "never closes"),
        ("id: a\n  cloze: a {{c1::}}", 4, "is empty"),
        ("id: a\n  cloze: a {{c1:b}}", 4, "two colons"),
        ("id: a\n  cloze: a {{c0::b}}", 4, "c1 to c50"),
        ("id: a\n  cloze: a {{c1::b}} {{c}}", 4, "some have none"),
        ("id: a\n  cloze: {{a}}", 4, "in quotes"),
        ("id: a\n  front: Q\n  back: " + "x" * 5001, 5, "longer than 5,000"),
        ("id: good\n  front: Other\n  back: A", 3, "already used in deck.yaml, line 2"),
        ("just words", 3, "key: value"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_card_fails_both_verification_and_study(student, card, line, expected_text):
    student.write_deck(f"cards:\n- {{id: good, front: F, back: B}}\n- {card}\n")
    (error,) = verify_decks(student.course)
    assert f"deck.yaml, line {line}: " in error
    assert expected_text in error
    with pytest.raises(UserError) as raised:
        student.count_due()
    assert str(raised.value) == error


def test_verify_lists_the_errors_of_all_decks(student):
    student.write_deck("cards:\n- {id: a}\n- {id: b}\n- {id: c, front: Q, back: A}\n", "one")
    student.write_deck(
        "cards:\n- {id: c, front: Q, back: A}\n- {id: d, front: Q, back: B}\n", "two"
    )
    student.write_deck("cards:\n", "void")
    student.write_deck("cards: [\n", "wreck")
    expected = ["no front", "no front", "same as 'c'", "no cards", "not valid", "in one.yaml"]
    for error, expected_text in zip(verify_decks(student.course), expected, strict=True):
        assert expected_text in error


def test_an_id_taken_from_an_unchanged_deck_is_refused(student):
    student.write_plain_deck("a", "one")
    assert student.count_due() == (0, 1)
    student.write_plain_deck("a", "two")
    with pytest.raises(UserError, match=r"two\.yaml, line 2: .* one\.yaml, line 2"):
        student.count_due()


def test_quizzes_are_not_decks_and_reading_ids_writes_nothing(student):
    deck = student.write_plain_deck("ab")
    student.write_deck("questions: []\n", "quiz")
    assert list_deck_files(student.course) == [deck]
    assert load_card_ids(student.course) == ["a", "b"]
    assert not student.course.state_directory.exists()


def test_a_deck_saved_by_notepad_reads_the_same(student):
    text = "cards:\n- id: a\n  front: |\n    Caf\u00e9\n    two\n  back: B\n"
    saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    assert read_sides(student.write_deck(saved)) == [(1, "Caf\u00e9\ntwo", "B")]
    assert student.count_due() == (0, 1)


@pytest.mark.parametrize(
    ("accepted", "correct", "incorrect"),
    [
        ("0.278", ["0.278", "5/18", "27.8%", "0,278", ".2778"], ["0.28", "0.277", "278", ""]),
        ("0.5", ["1/2", "50%", "0.50"], ["0.54", "0.45", "5"]),
        ("7", ["7", "7.0", "14/2"], ["7.4", "-7", "1/0"]),
        ("0", ["0", "0.0", "0%"], ["", "0.4"]),
        ("1.6e-19", ["16e-20"], ["0", "1.7e-19"]),
        ("1e-400", ["0.1e-399"], ["0"]),
        ("4294967296", ["4,294,967,296"], ["4294967295"]),
        ("123456789.125", ["123456789.1252"], ["123456789.2"]),
        ("1/3", ["2/6", "0.3333333333333333"], ["0.3"]),
        ("1/0.001", ["1000"], ["1000.0001"]),
        ("010", ["010"], ["10"]),
        ("-3", ["-3", "\u22123"], ["3"]),
        ("k-means\nLloyd", [" K\u2013Means ", "k means", "lloyd."], ["kNN", "means"]),
        ("C4.5", ["c4.5"], ["C45", "C5"]),
    ],
)
def test_typed_answers(accepted, correct, incorrect):
    card = Card("a", 1, "deck", "Q", "", "", accepted)
    assert [answer for answer in correct + incorrect if is_correct_answer(answer, card)] == correct


def test_deck_in_the_manual_is_valid(student):
    manual = (ROOT / "docs/flashcards.md").read_text("utf-8")
    path = student.write_deck(manual.split("```yaml")[1].split("```")[0])
    assert verify_decks(student.course) == []
    assert [e.kind for e in read_deck(path).entries] == ["plain", "two-way", "cloze", "typed"]
