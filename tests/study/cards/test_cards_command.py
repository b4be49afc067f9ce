import json
import os
import signal
import subprocess
import sys

import pytest
from helpers import run_grader

DECK = """
    cards:
      - {id: plain, front: "Is x[i] 2*p*q?\\e[31m", back: "It is", note: "A note"}
      - {id: typed, front: "How much?", typed: 0.5}
      - {id: gap, cloze: "A {{hidden}} word"}
"""


def run_cards(student, *arguments, stdin=""):
    return run_grader("cards", *arguments, cwd=student.root, stdin=stdin)


def test_piped_session_with_invalid_key_and_undo_updates_the_overview(student):
    student.write_deck(DECK)
    lines = ["\ufeff", "1", "u", "", "9", "4", "0.4", "", "", "3", "1/2", "", ""]
    process = run_cards(student, stdin="\r\n".join(lines) + "\r\n")
    assert (process.returncode, process.stderr) == (0, "")
    text = process.stdout
    for expected_text in (
        "Is x[i] 2*p*q?\\x1b[31m",
        "It is\n\nA note",
        "Undone.",
        "Expected one of: 1, 2, 3, 4, q, s.",
        "Not quite. The answer: 0.5",
        "A [...] word",
        "A [hidden] word",
        "Right: 0.5",
        "3 cards studied, 2 known at the first try. Saved.",
        "Next: 1 card tomorrow.",
    ):
        assert expected_text in text
        text = text[text.index(expected_text) :]
    assert "\x1b" not in process.stdout
    assert max(map(len, process.stdout.splitlines())) < 80

    overview = json.loads(run_cards(student, "--json").stdout)
    assert overview["weak"] == [{"id": "typed", "side": 1, "deck": "deck", "misses": 1}]
    assert (overview["due"], overview["new"], len(overview["week"])) == (0, 0, 7)
    assert "typed  missed on 1 day    How much?" in run_cards(student, "--stats").stdout


def test_the_end_of_input_keeps_what_was_rated_and_a_later_run_can_undo_it(student):
    student.write_plain_deck("ab")
    process = run_cards(student, stdin="\n3\n\n")
    assert process.returncode == 0
    assert (student.get_state("a").reviews, student.get_state("b").reviews) == (1, 0)
    assert "'a'" in run_cards(student, "--undo").stdout
    assert student.get_state("a").reviews == 0
    assert "no answer to undo" in run_cards(student, "--undo").stderr


def test_named_cards_are_shown_whether_due_or_not(student):
    student.write_plain_deck("abc")
    text = run_cards(student, "--card", "c", "--card", "a", "--cram", stdin="\n3\n" * 2).stdout
    assert [line for line in text.splitlines() if line.startswith("ask")] == ["ask c", "ask a"]
    assert student.get_state("c").reviews == 0


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        (["dekc"], "Did you mean 'deck'?"),
        (["--card", "plian"], "Did you mean 'plain'?"),
        (["--stats", "--cram"], "do not go with"),
    ],
)
def test_bad_usage(student, arguments, expected_text):
    student.write_deck(DECK)
    process = run_cards(student, *arguments)
    assert process.returncode == 2
    assert expected_text in process.stderr


def test_course_without_decks_prints_a_message_and_writes_nothing(student):
    student.write_deck("questions: []\n", "quiz")
    assert "There are no cards here" in run_cards(student).stdout
    assert not student.course.state_directory.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_single_keys_in_a_terminal_and_ctrl_c(student):
    import termios

    student.write_deck(DECK)
    master_fd, terminal_fd = os.openpty()
    saved_attributes = termios.tcgetattr(terminal_fd)
    command = [sys.executable, "-P", "-m", "grader", "cards"]

    def wait_for_output(expected_text):
        output = b""
        while expected_text not in output:
            output += session.stdout.read1() or pytest.fail(output.decode())

    with subprocess.Popen(
        command, cwd=student.root, stdin=terminal_fd, stdout=subprocess.PIPE
    ) as session:
        wait_for_output(b"space show")
        os.write(
            master_fd, b"x \x1b[1;2A4"
        )  # a stray key, and an arrow whose code holds a 1 and a 2
        wait_for_output(b"Rated easy")
        os.write(master_fd, b"50%\n")
        wait_for_output(b"space = 3")
        os.write(master_fd, b"\r")
        wait_for_output(b"space show")
        session.send_signal(signal.SIGINT)
        assert b"2 cards studied" in session.stdout.read()
    assert session.returncode == 0
    assert termios.tcgetattr(terminal_fd) == saved_attributes
    assert [student.get_state(card_id).reviews for card_id in ("plain", "typed", "gap")] == [
        1,
        1,
        0,
    ]
    os.close(master_fd)
    os.close(terminal_fd)
