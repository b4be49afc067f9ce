"""The package, as Anki's own library imports and renders it."""

from html.parser import HTMLParser

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from helpers import ROOT

from grader.course.model import load_course
from grader.study.cards.anki import write_apkg
from grader.study.cards.deck import load_decks
from grader.util.errors import UserError


class ParsedHtml(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def anki(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


def export_and_import(course, anki, output_path):
    card_count = write_apkg(course, output_path)
    anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(output_path)))
    return card_count


def render_cards(anki):
    return [anki.get_card(card_id).render_output() for card_id in sorted(anki.find_cards(""))]


def list_questions(anki):
    return sorted(ParsedHtml(card.question_text).text for card in render_cards(anki))


def test_every_bundled_card_is_imported(anki, tmp_path):
    course = load_course(ROOT)
    decks = load_decks(course)
    expected = [card for deck in decks for card in deck.iter_cards()]
    assert (
        export_and_import(course, anki, tmp_path / "out.apkg") == anki.card_count() == len(expected)
    )
    names = {anki.decks.name(anki.get_card(card_id).did) for card_id in anki.find_cards("")}
    assert names == {f"{course.title}::{deck.title}" for deck in decks}
    one_liners = {
        card.question.replace("...: ", "") for card in expected if "\n" not in card.question
    }
    assert one_liners <= {text.removesuffix("[[type:Back]]") for text in list_questions(anki)}
    assert not anki.get_empty_cards().notes


def test_second_import_applies_edits_and_keeps_the_anki_schedule(student, anki, tmp_path):
    deck = """
        cards:
          - {id: a, front: Tpyo, back: B}
          - {id: b, cloze: "One {{c1::x}} y"}
          - {id: c, front: Same, typed: [T, tee]}
    """
    student.write_deck(deck)
    export_and_import(student.course, anki, tmp_path / "out.apkg")
    assert list_questions(anki) == ["One [...] y", "Same[[type:Back]]", "Tpyo"]
    (reviewed,) = anki.find_cards("Tpyo")
    anki.sched.set_due_date([reviewed], "5!")

    edited = deck.replace("Tpyo", "Typo, two_way: yes").replace(' y"', ' {{c2::y}}"')
    student.write_deck(edited)
    export_and_import(student.course, anki, tmp_path / "out.apkg")
    assert list_questions(anki) == ["B", "One [...] y", "One x [...]", "Same[[type:Back]]", "Typo"]
    assert anki.note_count() == 3
    assert anki.get_card(reviewed).ivl == 5


def test_html_and_anki_syntax_are_escaped(student, anki, tmp_path):
    text = r"<b>a</b> &lt; x[i] [sound:a.mp3] [$]x[/$] \(y\) [[type:Back]] a::b <img src=x>"
    student.write_deck(f"""
        cards:
          - id: a
            front: '{text} {{{{c1::z}}}} {{{{Back}}}}'
            back: "!\\x1f!"
            note: '{text}'
          - id: b
            cloze: 'c1:: <i> {{{{{text}:}}}} }}}}'
    """)
    export_and_import(student.course, anki, tmp_path / "out.apkg")
    plain, cloze = render_cards(anki)
    assert ParsedHtml(plain.answer_text).text == text + " {{c1::z}} {{Back}}!\\x1f!" + text
    assert ParsedHtml(cloze.question_text).text == "c1:: <i> [...] }}"
    assert ParsedHtml(cloze.answer_text).text == f"c1:: <i> {text}: }}}}"
    for card in (plain, cloze):
        assert ParsedHtml(card.answer_text).tags <= {"div", "hr", "span"}
        assert not card.answer_av_tags
        assert "[[type" not in card.answer_text


def test_invalid_deck_does_not_overwrite_the_last_export(student, tmp_path):
    output_path = tmp_path / "out.apkg"
    output_path.write_bytes(b"earlier")
    for deck, expected_text in (("cards:\n- id: a\n", "line 2"), ("cards:\n", "no cards")):
        student.write_deck(deck)
        with pytest.raises(UserError, match=expected_text):
            write_apkg(student.course, output_path)
    assert output_path.read_bytes() == b"earlier"
