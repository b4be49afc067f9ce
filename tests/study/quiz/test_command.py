"""End-to-end tests of `grader quiz`, using the example in the manual."""

import json
import re
import signal
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from helpers import ROOT, run_grader, write_files

from grader.course.model import load_course
from grader.study.cards.api import count_due_cards
from grader.study.quiz.api import load_quiz_progress, open_quiz, verify_quizzes

MANUAL = (ROOT / "docs/writing-quizzes.md").read_text("utf-8")
EXAMPLE = re.search(r"(?s)```yaml\n(.*?)```", MANUAL)[1]
NAMING_ANSWERS = [
    "a hexagon",
    "A kite; A rhombus",
    "T",
    "The Hypotenuse",
    "width; radius",
    "triangle; square; pentagon",
]


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path, {"quizzes/shapes.yaml": EXAMPLE})


def run_quiz(root, lines, *options):
    stdin = "".join(f"{line}\n" for line in lines)
    return run_grader("quiz", *options, cwd=root, stdin=stdin, env={"COLUMNS": "80"})


def test_the_manuals_example_has_every_kind_and_can_be_passed_in_full(root):
    course = load_course(root)
    assert verify_quizzes(course) == []
    assert len({item.draw_question(0).kind for item in open_quiz(course, "shapes").items}) == 9
    preview = json.loads(run_quiz(root, [], "--seed", "7", "--json").stdout)
    base, height = map(int, re.findall(r"\d+", preview["questions"][-1]["question"]))
    lines = [
        *NAMING_ANSWERS,
        "s^2; pi * r^2",
        "",
        "1,000",
        f"{base * height}/2",
        "Two make one.",
        "p",
    ]

    process = run_quiz(root, lines, "shapes", "--seed", "7", "--json")

    result = json.loads(process.stdout)
    assert (process.returncode, result["score"], result["max_score"]) == (0, 9, 9)
    assert result["passed"]
    assert [q["options"] for q in result["questions"]] == [
        q["options"] for q in preview["questions"]
    ]
    assert [(q["response"], q["own_mark"]) for q in result["explained"]] == [
        (["Two make one."], "partly")
    ]
    assert "Write 1000 or 1.000" in process.stderr


def test_results_show_goals_and_bring_missed_cards_forward(root):
    deck = "cards:\n" + "".join(f"- {{id: c{n}, front: F{n}, back: B}}\n" for n in range(60))
    quiz = EXAMPLE.replace("    review:", "    cards: [c59]\n    review:")
    write_files(root, {"quizzes/deck.yaml": deck, "quizzes/shapes.yaml": quiz})

    process = run_quiz(root, ["A pentagon", *NAMING_ANSWERS[1:], "?", "0", "?"])

    assert process.returncode == 0
    for expected in (
        "Penta means five.\nThe answer: A hexagon\nHexa means six.",
        "Score: 5 of 9 (55.56%). The pass mark is 70%: not passed yet.",
        "  met        5 of 6  Name the common shapes\n  NOT MET    0 of 3  Work out areas",
        "Marked by you, apart from the score: 1 wrong.",
        "Read the page on areas again.",
        "now starts with 1 card",
    ):
        assert expected in process.stdout
    assert max(map(len, process.stdout.splitlines())) < 80
    assert count_due_cards(load_course(root), datetime.now(UTC)).due_count == 1
    assert run_quiz(root, [], "--list").stdout == "shapes  not passed yet, best 5 of 9\n"


def test_attempt_resumes_after_end_of_input_or_a_partial_line(root):
    first = run_quiz(root, NAMING_ANSWERS[:2])
    assert first.returncode == 1
    assert "2 answers saved" in first.stdout
    [attempt_path] = root.glob(".levelcheck/quizzes/shapes/*")
    attempt_path.write_bytes(attempt_path.read_bytes() + b'\n{"question": "squ')

    second = run_quiz(root, [*NAMING_ANSWERS[2:], "?", "?", "My words"])
    assert "Question 2 " not in second.stdout
    third = run_quiz(root, ["yes"])
    assert "Your answer: My words" in third.stdout
    assert "Score: 6 of 9" in third.stdout
    assert "Question 1 " in run_quiz(root, []).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 1), ("SIGKILL", -9)])
def test_an_interruption_loses_no_answer(root, name, status):
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", "quiz"],
        cwd=root,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        process.stdin.write("a\n")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("Question 2"))
        process.send_signal(getattr(signal, name))
        assert process.wait(30) == status
    assert load_quiz_progress(load_course(root))[0].unfinished == (1, 9)


def test_piped_input_accepts_a_bom_and_crlf(root):
    process = run_grader("quiz", "--json", cwd=root, stdin="\ufeffA\u00a0hexagon\r\n\x1b[A\r\n")
    result = json.loads(process.stdout)
    assert (process.returncode, result["finished"], result["score"]) == (1, False, 1)
    assert result["questions"][1]["solution"] is None
    assert "\x1b" not in process.stderr


def test_a_fixed_first_question_needs_no_heavy_library(root):
    process = run_grader("quiz", cwd=root, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)", process.stderr))
    assert "yaml" in imported
    assert not imported & {"jinja2", "rich", "numpy", "pytest", "fsrs", "sqlite3"}


def test_an_unknown_quiz_is_bad_usage(root):
    process = run_quiz(root, [], "shape", "--json")
    assert (process.returncode, process.stdout) == (2, "")
    assert "Did you mean 'shapes'?" in process.stderr
