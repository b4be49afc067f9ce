import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from grader.study.cards.api import bring_cards_forward
from grader.study.cards.model import Rating, ReviewState
from grader.util.errors import UserError


def get_history_path(student):
    return student.course.state_directory / "card-history.sqlite"


def get_index_path(student):
    return student.course.state_directory / "card-index.sqlite"


def execute_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def returning_student(student):
    """Cards a and b are learnt, and c is new."""
    student.write_plain_deck("abc")
    student.run_session(new_per_day=2)
    assert student.count_due() == (0, 1)
    return student


def test_history_survives_an_edit_of_the_same_size(returning_student):
    path = returning_student.root / "quizzes/deck.yaml"
    path.write_bytes(path.read_bytes().replace(b"ask", b"ASK"))
    returning_student.advance_clock(days=9)
    assert returning_student.count_due() == (2, 1)
    assert [card.question for card in returning_student.run_session()] == [
        "ASK a",
        "ASK b",
        "ASK c",
    ]


def test_history_survives_a_renamed_deck_and_a_card_that_changes_decks(returning_student):
    (returning_student.root / "quizzes/deck.yaml").rename(
        returning_student.root / "quizzes/renamed.yaml"
    )
    assert returning_student.count_due() == (0, 1)
    returning_student.write_plain_deck("bc", "renamed")
    returning_student.write_plain_deck("a", "another")
    assert returning_student.count_due() == (0, 1)


def test_history_survives_a_card_removed_and_restored(returning_student):
    returning_student.advance_clock(days=9)
    returning_student.write_plain_deck("c")
    assert returning_student.count_due() == (0, 1)
    returning_student.write_plain_deck("abc")
    assert returning_student.count_due() == (2, 1)


def test_history_survives_a_moved_directory(returning_student):
    returning_student.root = returning_student.root.rename(
        returning_student.root.with_name("moved #1, 100%")
    )
    assert returning_student.count_due() == (0, 1)


def test_history_follows_the_gaps_of_a_reordered_cloze(student):
    student.write_deck("cards:\n- id: a\n  cloze: First {{c1::nown}} then {{c2::unseen}}\n")
    student.run_session(rate=lambda _: Rating.EASY)
    student.write_deck("cards:\n- id: a\n  cloze: Now {{c2::unseen}} then {{c1::known}}\n")
    student.advance_clock(days=1)
    assert [card.answer for card in student.run_session()] == ["Now [unseen] then known"]


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096),
        lambda path: execute_sql(path, "DROP TABLE cards"),
        lambda path: execute_sql(path, "DELETE FROM bookmark"),
        lambda path: execute_sql(path, "PRAGMA user_version = 99"),
        lambda path: (path.unlink(), path.mkdir()),
    ],
)
def test_corrupt_index_is_rebuilt(returning_student, corrupt):
    before = get_history_path(returning_student).read_bytes()
    corrupt(get_index_path(returning_student))
    returning_student.advance_clock(days=9)
    assert returning_student.count_due() == (2, 1)
    assert get_history_path(returning_student).read_bytes() == before


def test_the_index_follows_a_history_restored_from_a_backup(returning_student, tmp_path):
    shutil.copy(get_history_path(returning_student), tmp_path / "backup")
    returning_student.run_session()
    assert returning_student.count_due() == (0, 0)
    shutil.copy(tmp_path / "backup", get_history_path(returning_student))
    assert returning_student.count_due() == (0, 1)
    get_history_path(returning_student).unlink()
    assert returning_student.count_due() == (0, 3)


@pytest.mark.parametrize(
    ("corrupt", "expected_text"),
    [
        (lambda path: execute_sql(path, "PRAGMA user_version = 3"), r"newer Levelcheck \(format 3"),
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged. Restore"),
    ],
)
def test_newer_or_corrupt_history_is_rejected_and_unchanged(
    returning_student, corrupt, expected_text
):
    corrupt(get_history_path(returning_student))
    before = get_history_path(returning_student).read_bytes()
    for operation in (
        returning_student.count_due,
        returning_student.run_session,
        lambda: bring_cards_forward(returning_student.course, "a", returning_student.now),
    ):
        with pytest.raises(UserError, match=expected_text):
            operation()
    assert get_history_path(returning_student).read_bytes() == before


def test_undo_restores_the_schedule_and_the_limit_and_erases_nothing(returning_student):
    returning_student.advance_clock(days=9)
    before = returning_student.get_state("a")
    with returning_student.open_session(new_per_day=1) as session:
        for rating in (Rating.AGAIN, Rating.GOOD, Rating.EASY):
            session.rate_card(rating, returning_student.now)
        assert returning_student.count_due() == (1, 0)
        for card_id in "cba":
            assert session.undo_review(returning_student.now)
            assert session.get_next_card(returning_student.now).id == card_id
        assert session.remaining_count == 3
    assert (returning_student.get_state("a"), returning_student.get_state("c")) == (
        before,
        ReviewState(),
    )
    assert returning_student.count_due() == (2, 1)
    assert execute_sql(get_history_path(returning_student), "SELECT count(*) FROM events") == [
        (2 + 3 + 3,)
    ]


def test_concurrent_sessions_see_each_others_reviews(student):
    student.write_plain_deck("abc")
    now = student.now
    with student.open_session() as first_session, student.open_session() as second_session:
        assert first_session.get_next_card(now) == second_session.get_next_card(now)
        first_session.rate_card(Rating.GOOD, now)
        second_session.rate_card(Rating.GOOD, now)
        assert student.get_state("a").reviews == 2
        assert not first_session.undo_review(now)
        first_session.rate_card(Rating.GOOD, now)
        assert second_session.get_next_card(now).id == "c"


def test_concurrent_sessions_share_the_new_card_limit(student):
    student.write_plain_deck("ab", "one")
    student.write_plain_deck("cd", "two")
    with student.open_session(decks=["one"], new_per_day=2) as waiting:
        student.run_session(decks=["two"], new_per_day=2)
        assert waiting.get_next_card(student.now) is None


def start_session(student, *arguments):
    command = [sys.executable, "-P", "-m", "grader", "cards", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=student.root, stdin=pipe, stdout=pipe, encoding="utf-8")


def test_concurrent_processes_lose_no_review_on_a_new_history(student):
    student.write_plain_deck("a")
    sessions = [start_session(student, "--card", "a") for _ in range(3)]
    for session in sessions:
        session.stdin.write("\n1\n" * 20 + "q\n")
        session.stdin.flush()
    for session in sessions:
        session.communicate()
    assert [session.returncode for session in sessions] == [0, 0, 0]
    assert execute_sql(get_history_path(student), "SELECT reviews FROM events") == [
        (n,) for n in range(1, 61)
    ]


def test_killed_session_keeps_every_confirmed_review(student):
    student.write_plain_deck(range(300))
    with start_session(student, "--new", "300") as session:
        session.stdin.write("\n3\n" * 290)
        session.stdin.flush()
        confirmations = (line for line in session.stdout if line.startswith("Rated"))
        for _ in range(10):
            next(confirmations)
        session.kill()
        confirmed = 10 + len([*confirmations])
    with student.open_session(new_per_day=300) as resumed:
        assert 300 - resumed.remaining_count in (confirmed, confirmed + 1)
    assert execute_sql(get_history_path(student), "PRAGMA integrity_check") == [("ok",)]


COUNT_SCRIPT = """
import os, sys
from datetime import datetime
from pathlib import Path
from grader.course.model import load_course
from grader.study.cards.api import count_due_cards
{prepare}
print(*count_due_cards(load_course(Path()), datetime(2026, 1, 5, 12)))
print(*{{"yaml", "fsrs"}} & {{*sys.modules}})
"""


def count_in_new_process(student, prepare=""):
    command = [sys.executable, "-c", COUNT_SCRIPT.format(prepare=prepare)]
    return subprocess.check_output(command, cwd=student.root, encoding="utf-8").split()


def test_counting_imports_no_parser_or_scheduler_until_a_deck_changes(returning_student):
    returning_student.run_session()
    assert count_in_new_process(returning_student) == ["0", "0"]
    returning_student.write_plain_deck("abcd")
    assert count_in_new_process(returning_student) == ["0", "1", "yaml"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize(
    ("change", "expected_new"),
    [
        (lambda student: None, "1"),
        (lambda student: student.write_plain_deck("abcd"), "2"),
        (lambda student: shutil.rmtree(student.course.state_directory), "3"),
    ],
    ids=["fresh index", "stale index", "no state"],
)
def test_counting_works_in_a_read_only_course(returning_student, change, expected_new):
    change(returning_student)
    paths = [returning_student.root, *returning_student.root.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    assert count_in_new_process(returning_student, DROP_CAPABILITIES_SCRIPT)[:2] == [
        "0",
        expected_new,
    ]
    assert [returning_student.root, *returning_student.root.rglob("*")] == paths


# Root may write anywhere until it gives up its capabilities.
DROP_CAPABILITIES_SCRIPT = """
if os.geteuid() == 0:
    import ctypes
    header, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    ctypes.CDLL(None).capset(header, nothing)
assert not os.access(".", os.W_OK, effective_ids=True)
"""
