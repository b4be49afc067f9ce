"""`rubric` and `extra_credit` in exercise.yaml, and what a handout shows of them."""

import pytest
from helpers import to_bytes, write_files

from grader.course.exercise import load_exercise
from grader.course.model import load_course
from grader.course.rubric import remove_marking_settings
from grader.handout.record import HandoutRecord
from grader.handout.settings import render_exercise_settings
from grader.util.errors import UserError
from grader.verification.rubric_only import find_rubric_only_problems


def load_settings(root, settings, has_suite=False):
    files = {"exercises/essay.py": "# Why?\n", "solutions/essay/exercise.yaml": settings}
    if has_suite:
        files["solutions/essay/test_essay.py"] = "def test_it(): pass\n"
    return load_exercise(write_files(root, files), "essay")


@pytest.mark.parametrize(
    "rubric",
    [
        "[{title: Style, points: 2}, {title: Plot, levels: [{title: Good, points: 3}, Bad: 0]}]",
        "[{name: Style, Points: 2.0}, {Title: Plot, points: 3, levels: {Good: 3, Bad: 0}}]",
        "[Style: 2, Plot: [Good: 3, Bad: 0]]",
        "{Style: {points: 2}, Plot: {levels: [Good: 3, Bad: 0]}}",
        "{Style: 2, Plot: {Good: 3, Bad: 0}}",
    ],
)
def test_each_spelling_gives_the_same_rubric(tmp_path, rubric):
    exercise = load_settings(tmp_path, f"rubric: {rubric}\n")
    style, plot = exercise.rubric
    assert (style.id, style.points, plot.id, plot.points) == ("Style", 2, "Plot", 3)
    assert [(level.id, level.points) for level in plot.levels] == [("Good", 3), ("Bad", 0)]
    assert (exercise.has_tests, exercise.points, exercise.max_score) == (False, 0, 5)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("rubric: [Style]", "needs a title and points"),
        ("rubric: [{title: Style, public: yes}]", "'Style' has no `points`"),
        ("rubric: [{title: Style, pionts: 2}]", "Did you mean 'points'"),
        ("rubric: [Style: two]", "expected a number"),
        ("rubric: [Style: 1, style: 2]", "already a rubric item 'style'"),
        ("rubric: [Plot: [Good: 1]]", "at least two levels"),
        ("rubric: [{title: Plot, points: 5, levels: [A: 1, B: 0]}]", "best level of 'Plot' has 1"),
        ("points: 10\nrubric: [Style: 2]", "there are no hidden tests"),
    ],
)
def test_an_invalid_rubric_names_its_cause(tmp_path, settings, expected):
    with pytest.raises(UserError, match=f"exercise.yaml, line 1: .*{expected}"):
        load_settings(tmp_path, settings)


def test_deductions_and_extra_credit_items_are_outside_the_maximum(tmp_path):
    settings = """
        points: 6
        extra_credit: yes
        rubric: [Style: 2, Prints: -1, {title: Proof, points: 3, extra_credit: true}]
    """
    exercise = load_settings(tmp_path, settings, has_suite=True)
    assert (exercise.points, exercise.max_score, exercise.is_extra_credit) == (6, 8, True)


@pytest.mark.parametrize("has_suite", [True, False])
def test_a_handout_has_only_public_items_and_the_same_maximum(tmp_path, has_suite):
    settings = """
        rubric:
          - {title: Other criteria, points: 2, public: true, guidance: SECRET}
          - {title: SECRET, description: SECRET, levels: [SECRET: 3, Wrong: 0]}
          - {title: Plot, public: true, levels: [{id: a, title: Good, points: 1}, {id: b, title: Good, points: 0}]}
    """  # noqa: E501
    exercise = load_settings(tmp_path / "course", settings, has_suite)
    content = render_exercise_settings(exercise, HandoutRecord(1))
    root = write_files(tmp_path / "handout", {"exercises/about/essay.yaml": content})
    released = load_exercise(root, "essay")
    assert b"SECRET" not in content
    assert [item.points for item in released.rubric] == [2, 1, 3]
    assert (released.has_tests, released.max_score) == (has_suite, exercise.max_score)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_only_marking_settings_are_removed(newline):
    settings = """
        title: Sums
        Rubric:
        - Style: 2

        # A comment
        - title: Plot
          points: 1
        points: 6
        extra credit: true
        hints:
          - "rubric: none"
    """
    expected = b'title: Sums\npoints: 6\nhints:\n  - "rubric: none"\n'
    actual = remove_marking_settings(to_bytes(settings).replace(b"\n", newline))
    assert actual == expected.replace(b"\n", newline)


def test_a_rubric_without_a_stub_is_an_error(tmp_path):
    exercise = load_settings(tmp_path, "rubric: [Style: 2]")
    exercise.stub_path.rename(tmp_path / "exercises/essay.md")
    with pytest.raises(UserError, match=r"has a rubric, but no stub\. Add exercises/essay\.ipynb"):
        load_course(tmp_path)


def test_a_stub_that_is_the_model_answer_is_a_problem(tmp_path):
    exercise = load_settings(tmp_path, "rubric: [Style: 2]")
    exercise.reference_path.write_text("# Why? Because.\n")
    assert find_rubric_only_problems(exercise) == []
    exercise.stub_path.write_text("# Why?  Because.\n\n")
    assert "the stub is the model answer" in find_rubric_only_problems(exercise)[0]
