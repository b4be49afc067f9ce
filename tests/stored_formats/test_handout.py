"""handout.json, practice data, and the state that `check` and `hint` save."""

import json
import shutil

from helpers import run_in_process
from stored_formats.support import DATA, assert_contains, read_json, run_at_last_study_time

STORED_HANDOUT = DATA / "handout"
MEDIAN_FEEDBACK = {
    "status": "failed",
    "example": {"call": "median([0, 1])", "got": "1", "expected": "0.5"},
    "mistake": "upper_middle",
    "advice": "An even count has two middle values. Return their mean.",
    "cards": ["median"],
}


def check_exercises(directory, *names):
    process = run_in_process("check", *names, "--json", cwd=directory)
    assert process.returncode == 1, process.stderr
    return json.loads(process.stdout)["exercises"]


def test_practice_data_gives_the_same_examples_and_mistake(student_directory):
    """`describe` is correct, and passes only if the value of every codec tag is decoded."""
    expected = {
        "median": MEDIAN_FEEDBACK,
        "describe": {"status": "passed", "example": None, "problem": "", "notes": []},
        "echo": {"example": {"call": "echo(8041)", "got": "None", "expected": "8041"}},
    }
    assert_contains(check_exercises(student_directory), expected)
    checks_path = ".levelcheck/checks.json"
    stored_checks = read_json(DATA / "student" / checks_path)
    assert_contains(read_json(student_directory / checks_path), stored_checks, {"advice"})


def test_practice_data_detects_a_wrong_array_and_a_missing_exception(student_directory):
    for name, old, new in (("describe", b"2.5", b"9.5"), ("median", b"raise V", b"return V")):
        path = student_directory / f"exercises/{name}.py"
        path.write_bytes(path.read_bytes().replace(old, new))
    results = check_exercises(student_directory, "describe", "median")
    assert results["describe"]["example"]["call"] == "build(4)"
    assert "[[1.5, 2.5]]" in results["describe"]["example"]["expected"]
    assert_contains(
        results["median"]["example"], {"call": "median([])", "expected": "raises ValueError"}
    )


def test_check_gives_the_same_feedback_with_a_stored_practice_cache(course):
    shutil.copy(DATA / "student/exercises/median.py", course / "exercises")
    assert_contains(check_exercises(course, "median")["median"], MEDIAN_FEEDBACK | {"score": 6})


def test_release_updates_a_stored_handout_and_preserves_edits(course, handout):
    for name in ("median", "echo"):
        stub = course / f"exercises/{name}.py"
        stub.write_bytes(b"# Revised.\n" + stub.read_bytes())
    (handout / "exercises/echo.py").write_bytes(b"# The student's work.\n")
    shutil.rmtree(handout / "exercises/practice")
    # The stored course counts its quiz, so it needs the changelog's upgrade step.
    quiz_path = course / "quizzes/averages.yaml"
    quiz_path.write_bytes(b"secret: false\n" + quiz_path.read_bytes())

    process = run_in_process("release", handout, "--assignment", "week-1", cwd=course)

    assert process.returncode == 0, process.stderr
    assert (handout / "exercises/median.py").read_bytes().startswith(b"# Revised.\n")
    assert (handout / "exercises/echo.py").read_bytes() == b"# The student's work.\n"
    record, stored_record = (read_json(root / "handout.json") for root in (handout, STORED_HANDOUT))
    assert_contains(record, stored_record, {"files"})
    for name in ("exercises/echo.py", "exercises/describe.py", "quizzes/terms.yaml"):
        assert record["files"][name] == stored_record["files"][name]
    for name in ("median", "describe", "echo"):  # Same seeds, keys and codec tags.
        path = f"exercises/practice/{name}.json"
        assert_contains(read_json(handout / path), read_json(STORED_HANDOUT / path), {"cpu"})


def test_release_of_another_assignment_extends_the_stored_record(course, handout):
    with (course / "course.yaml").open("a", encoding="utf-8") as file:
        file.write("  week-2:\n    exercises: [echo]\n")
    process = run_in_process("release", handout, "--assignment", "week-2", cwd=course)
    assert process.returncode == 0, process.stderr
    expected = {
        "assignments": ["week-1", "week-2"],
        "exercises": ["describe", "echo", "median"],
        "quizzes": ["averages"],
    }
    assert_contains(read_json(handout / "handout.json"), expected)


def test_home_screen_shows_the_stored_checks(student_directory):
    output = " ".join(run_at_last_study_time(cwd=student_directory).split())
    assert "1 of 3 passed median not yet describe passed" in output
    assert "echo not yet" in output
    stored_checks = read_json(DATA / "student/.levelcheck/checks.json")["exercises"]
    for line in stored_checks["median"]["advice"]:
        assert line in output


def test_hint_continues_from_the_stored_count(student_directory):
    process = run_in_process("hint", "median", cwd=student_directory)
    assert "An even count has two middle values." in process.stdout
    hints = read_json(student_directory / ".levelcheck/hints.json")
    assert_contains(hints, {"format": 1, "exercises": {"median": 3}})
