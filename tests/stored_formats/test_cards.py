"""The review history, its index, and the IDs by which Anki matches a later import."""

import json
from zipfile import ZipFile

import pytest
from helpers import run_grader
from stored_formats.support import (
    LAST_STUDY_TIME,
    assert_contains,
    query_database,
    run_at_last_study_time,
)

HISTORY = ".levelcheck/card-history.sqlite"
SELECT_EVENTS = """
    SELECT at, kind, id, side, rating, undoes,
        reviews, misses, stability, difficulty, last_day, due_day, brought_forward
    FROM events ORDER BY event
"""


@pytest.mark.parametrize("has_index", [True, False])
def test_statistics_reflect_the_stored_history(student_directory, has_index):
    if not has_index:
        (student_directory / ".levelcheck/card-index.sqlite").unlink()
    statistics = json.loads(run_at_last_study_time("cards", "--json", cwd=student_directory))
    expected = {
        "today": "2025-03-02",
        "due": 2,
        "new": 1,
        "decks": [{"name": "terms", "cards": 6, "due": 2, "unseen": 2, "weak": 1}],
        "week": {f"2025-03-0{day}": int(day < 5) for day in range(3, 10)},
        "weak": [{"id": "median", "side": 1, "deck": "terms", "misses": 1}],
    }
    assert_contains(statistics, expected)


def test_undo_restores_every_column_of_the_stored_review_state(student_directory):
    stored_events = query_database(student_directory / HISTORY, SELECT_EVENTS)
    run_at_last_study_time("cards", "--undo", cwd=student_directory)
    previous_state = (1, 1, 0.212, 6.4133, 739311, 739311, 0)
    assert query_database(student_directory / HISTORY, SELECT_EVENTS) == [
        *stored_events,
        (LAST_STUDY_TIME, "undo", "median", 1, None, 6, *previous_state),
    ]


def test_review_continues_from_the_stored_review_state(student_directory):
    run_at_last_study_time("cards", "--card", "range", cwd=student_directory, stdin="\n1\nq\n")
    event = query_database(student_directory / HISTORY, SELECT_EVENTS)[-1]
    assert event[:8] == (LAST_STUDY_TIME, "review", "range", 1, 1, None, 2, 1)
    assert event[10:] == (739312, 739312, 0)


def test_anki_export_has_the_same_guids_and_ids(course):
    process = run_grader("export", "anki", "--out", "cards.apkg", cwd=course)
    assert process.returncode == 0, process.stderr
    with ZipFile(course / "cards.apkg") as package:
        collection = package.extract("collection.anki2", course)
    basic_id, cloze_id, deck_id = 1730114901, 1730114902, 865260267030
    statement = (
        "SELECT guid, mid, ord, did FROM notes JOIN cards ON nid = notes.id ORDER BY cards.id"
    )
    assert query_database(collection, statement) == [
        ("mW8jHJ<%Ur", basic_id, 0, deck_id),
        ("f80VqtEYo&", basic_id, 0, deck_id),
        ("f80VqtEYo&", basic_id, 1, deck_id),
        ("eFX<KcKnt#", cloze_id, 0, deck_id),
        ("eFX<KcKnt#", cloze_id, 1, deck_id),
        ("wn^ZyErDwQ", basic_id, 0, deck_id),
    ]
    [(models_json,)] = query_database(collection, "SELECT models FROM col")
    assert {
        int(model_id): [[item["name"] for item in model[key]] for key in ("flds", "tmpls")]
        for model_id, model in json.loads(models_json).items()
    } == {
        basic_id: [["Front", "Back", "Note", "TwoWay", "Typed"], ["Forward", "Back"]],
        cloze_id: [["Text", "Note"], ["Cloze"]],
    }


def test_the_first_write_migrates_the_history_and_keeps_every_event(student_directory):
    path = student_directory / HISTORY
    stored_events = query_database(path, SELECT_EVENTS)
    assert "No card" in run_at_last_study_time("cards", "--suspended", cwd=student_directory)
    assert query_database(path, "PRAGMA user_version") == [(1,)]
    run_at_last_study_time("cards", "--suspend", "median", cwd=student_directory)
    assert query_database(path, "PRAGMA user_version") == [(2,)]
    assert query_database(path, "SELECT id, is_suspended FROM suspensions") == [("median", 1)]
    assert query_database(path, SELECT_EVENTS) == stored_events
