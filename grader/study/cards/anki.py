"""Export of all decks as one Anki package. Importing it again updates the existing notes."""

import re
import sqlite3
import time
import zipfile
from contextlib import closing
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path

from grader.course.model import Course
from grader.study.cards.cloze import parse_cloze
from grader.study.cards.deck import Deck, DeckEntry, load_decks
from grader.study.text_layout import format_html
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.text import escape_unprintable

try:
    import genanki
except ModuleNotFoundError:  # A handout does not install it.
    raise UserError("This export needs genanki. Run `pip install genanki` first.") from None

# Anki acts on [sound:], [latex], {{c1::}} and \( \) in a field, and shows entities as text.
_ANKI_SYNTAX = re.compile(r"[][{}\\]|:(?=:)|(?<=:):|^:|:$")

_STYLE = """
.card { font: 20px/1.5 sans-serif; max-width: 36em; margin: 2em auto; text-align: left; }
.cloze { font-weight: bold; color: #2f7fd6; }
.note { font-size: 16px; margin-top: 1em; opacity: 0.75; }
pre { font-size: 16px; overflow-x: auto; }
"""
_NOTE_TEMPLATE = '{{#Note}}<div class="note mathjax_ignore">{{Note}}</div>{{/Note}}'
_ANSWER_SEPARATOR = '<hr id="answer">'
_TYPED_INPUT = "{{#Typed}}{{type:Back}}{{/Typed}}"


def _format_placeholder(field: str) -> str:
    return '<div class="mathjax_ignore">{{' + field + "}}</div>"


# Anki ignores an edit if the note's model has changed, so these IDs and fields must never change.
# Plain, two-way and typed cards share one model, because authors convert between them.
_BASIC_MODEL = genanki.Model(
    1730114901,
    "Levelcheck",
    fields=[{"name": name} for name in ("Front", "Back", "Note", "TwoWay", "Typed")],
    templates=[
        {
            "name": "Forward",
            "qfmt": _format_placeholder("Front") + _TYPED_INPUT,
            "afmt": _format_placeholder("Front")
            + _ANSWER_SEPARATOR
            + _TYPED_INPUT
            + ("{{^Typed}}" + _format_placeholder("Back") + "{{/Typed}}")
            + _NOTE_TEMPLATE,
        },
        {
            "name": "Back",
            "qfmt": "{{#TwoWay}}" + _format_placeholder("Back") + "{{/TwoWay}}",
            "afmt": _format_placeholder("Back")
            + _ANSWER_SEPARATOR
            + _format_placeholder("Front")
            + _NOTE_TEMPLATE,
        },
    ],
    css=_STYLE,
)
_CLOZE_MODEL = genanki.Model(
    1730114902,
    "Levelcheck cloze",
    fields=[{"name": "Text"}, {"name": "Note"}],
    templates=[
        {
            "name": "Cloze",
            "qfmt": _format_placeholder("cloze:Text"),
            "afmt": _format_placeholder("cloze:Text") + _NOTE_TEMPLATE,
        }
    ],
    css=_STYLE,
    model_type=genanki.Model.CLOZE,
)


def write_apkg(course: Course, output_path: Path) -> int:
    """Write the package to `output_path` and return the number of cards in it."""
    decks = [deck for deck in load_decks(course) if deck.entries]
    if not decks:
        raise UserError("There are no cards to export. A deck is a file in quizzes/ with 'cards:'.")
    positions = count()
    package = genanki.Package([_build_anki_deck(course, deck, positions) for deck in decks])
    timestamp = time.time()
    write_atomically(output_path, _serialize_package(package, timestamp))
    # Anki compares modification times in whole seconds, so the next export needs a later one.
    time.sleep(max(0, int(timestamp) + 1 - time.time()))
    return sum(len(note.cards) for deck in package.decks for note in deck.notes)


def _serialize_package(package: genanki.Package, timestamp: float) -> bytes:
    """Return the .apkg content. genanki's `write_to_file` would leave a temporary file behind."""
    with closing(sqlite3.connect(":memory:")) as collection:
        package.write_to_db(collection.cursor(), timestamp, count(int(timestamp * 1000)))
        collection.commit()
        content = collection.serialize()
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", content)
        archive.writestr("media", "{}")
    return buffer.getvalue()


def _build_anki_deck(course: Course, deck: Deck, positions: "count[int]") -> genanki.Deck:
    # Anki nests decks at each "::" of a name.
    name = "::".join(
        re.sub(":+", ":", escape_unprintable(title)) for title in (course.title, deck.title)
    )
    deck_id = 2**30 + int(sha256(deck.name.encode()).hexdigest(), 16) % 2**40
    anki_deck = genanki.Deck(deck_id, name)
    for entry in deck.entries:
        model = _CLOZE_MODEL if entry.kind == "cloze" else _BASIC_MODEL
        guid = genanki.guid_for(model.model_id, f"{deck.name}/{entry.id}")
        anki_deck.add_note(
            genanki.Note(model, _build_fields(entry), guid=guid, due=next(positions))
        )
    return anki_deck


def _build_fields(entry: DeckEntry) -> list[str]:
    """Return the field values of the note for `entry`, in the order of its model's fields."""
    if entry.kind == "cloze":
        return [_format_cloze_field(entry.front), _format_field(entry.note)]
    back, note = _format_field(entry.answers[0]), entry.note
    if entry.kind == "typed":
        back = _escape_anki_syntax(escape(escape_unprintable(entry.answers[0]), quote=False))
        if alternatives := entry.answers[1:]:  # Anki accepts only one typed answer
            note = f"Also right: {'; '.join(alternatives)}.\n{note}"
    flags = ("yes" if entry.kind == kind else "" for kind in ("two-way", "typed"))
    return [_format_field(entry.front), back, _format_field(note), *flags]


def _format_field(text: str) -> str:
    return _escape_anki_syntax(format_html(text))


def _format_cloze_field(text: str) -> str:
    def format_gap(number: int, answer: str, hint: str) -> str:
        content = "::".join(map(_escape_anki_syntax, filter(None, (answer, hint))))
        return "{{c" + f"{number}::{content}" + "}}"

    parts = parse_cloze(format_html(text))
    return "".join(
        _escape_anki_syntax(part) if isinstance(part, str) else format_gap(*part) for part in parts
    )


def _escape_anki_syntax(html: str) -> str:
    return _ANKI_SYNTAX.sub(lambda match: f"&#{ord(match[0])};", html)
