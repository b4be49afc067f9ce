"""`grader learn`, and the commands that lead to a lesson, release it or verify it."""

import pytest
from helpers import create_exercise_files, run_grader, write_files

from grader.cli import pager
from grader.course.files import CourseFiles, find_data_files
from grader.course.model import load_course
from grader.grading.fingerprint import compute_exercise_digests
from grader.study.cards.deck import load_decks
from grader.study.lesson_layout import layout_lesson

EXERCISE_FILES = create_exercise_files(
    "row_total",
    "def row_total(xs):\n    return sum(xs)\n",
    "from row_total import row_total\n\ndef test_it():\n    assert row_total([1, 2]) == 3\n",
    "def row_total(xs):\n    raise NotImplementedError\n",
)
STUDY_FILES = {
    "course.yaml": """
        assignments:
          first: {quizzes: [basics], lessons: [sums], decks: [terms], cards: [b]}
          second: {lessons: [extra.md], cards: [c]}
          unrestricted: {quizzes: [basics]}
          bare: {quizzes: [basics], lessons: [], decks: []}
    """,
    "exercises/lessons/sums.md": "# Sums\n\nAdd them.\n",
    "exercises/lessons/extra.md": "# More\n",
    "quizzes/terms.yaml": "# A comment.\ncards:\n- {id: a, front: A, back: one}\n",
    "quizzes/myths.yaml": """
        Title: Myths
        Cards:
        - {id: b, front: "B: 2*p*q", typed: ["1.0", "no"]}
        - {id: c, front: C, back: three, two_way: true}
        - {id: d, front: D, back: four}
    """,
    "quizzes/basics.yaml": """
        goals:
          adding: {title: Add, lessons: sums}
        questions:
        - {goal: adding, question: "1 + 1?", answer: 2}
    """,
}


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path / "course", STUDY_FILES)


@pytest.fixture
def exercise_root(tmp_path):
    lesson = {"exercises/lessons/row_total.md": "# Totals\n\n" + "A paragraph.\n\n" * 30}
    return write_files(tmp_path / "course", EXERCISE_FILES | lesson)


def render_lines(markdown, width=30):
    return [line.text for line in layout_lesson(markdown, width)]


@pytest.mark.parametrize(
    "text",
    ["2*p*q and 2**n**2", "x[i] [bold]a[/bold]", "__init__ a_b_c", "<b> &amp; \\*", "[i]: index"],
)
def test_inline_text_is_shown_as_typed(text):
    assert render_lines(f"# {text}\n\n{text}\n\n- {text}") == [text, text, "", f"- {text}"]


def test_prose_is_rewrapped_and_other_blocks_keep_their_layout():
    markdown = (
        "One.\nTwo three four five six seven.\n\n3. one two three four five six seven\n   - nested"
        "\n4. b\n\n> quoted\n\n```\n# a  b\n\n  c\n```\n\n| a | b |\n|---|---|\n\n\x1b[2J"
    )
    assert render_lines(markdown) == [
        *("One. Two three four five six", "seven.", ""),
        *("3. one two three four five six", "   seven", "   - nested", "4. b", "", "> quoted", ""),
        *("    # a  b", "", "      c", "", "    | a | b |", "    |---|---|", "", "\\x1b[2J"),
    ]


@pytest.mark.parametrize("name", ["row_total", "Row-Total", "exercises/row_total.py"])
def test_lesson_is_found_from_its_exercise(invoke_grader, exercise_root, name):
    output = invoke_grader("learn", name, cwd=exercise_root).output
    assert output.startswith("Totals\nA paragraph.\n") and output.count("A paragraph.") == 30
    assert "`grader check row_total`" in output


def test_list_marks_read_lessons_and_suggests_the_next(invoke_grader, root):
    assert "`grader learn sums`" in invoke_grader("learn", cwd=root).output
    invoke_grader("learn", "sums", cwd=root)
    lines = invoke_grader("learn", cwd=root).output.splitlines()
    assert lines[:3] == ["Lessons: 1 of 2 read", "  read  sums   Sums", "        extra  More"]
    assert "`grader learn extra`" in lines[-1]


def test_home_screen_suggests_a_lesson_until_its_last_page_is_shown(
    invoke_grader, exercise_root, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("LINES", "24")
        patch.setattr(pager, "is_interactive", lambda: True)
        patch.setattr(pager.Keyboard, "prompt_for_key", lambda *_: "q")
        assert invoke_grader("learn", "row_total", cwd=exercise_root).output.count("\n") < 24
    assert "`grader learn row_total`" in invoke_grader(cwd=exercise_root).output
    invoke_grader("learn", "row_total", cwd=exercise_root)
    assert "Next: write your answer" in invoke_grader(cwd=exercise_root).output


def test_byte_order_mark_and_crlf_change_nothing(invoke_grader, root):
    expected_output = invoke_grader("learn", "sums", cwd=root).output
    write_files(root, {"exercises/lessons/sums.md": b"\xef\xbb\xbf# Sums\r\n\r\nAdd\r\nthem."})
    assert invoke_grader("learn", "sums", cwd=root).output == expected_output


@pytest.mark.parametrize(
    ("content", "message"),
    [("# Hi".encode("utf-16"), "Save it as UTF-8"), (b"\n", "is empty"), (b"a" * 10**6, "larger")],
    ids=["utf-16", "empty", "large"],
)
def test_invalid_lesson_is_reported_and_hides_no_other(invoke_grader, root, content, message):
    write_files(root, {"exercises/lessons/sums.md": content})
    result = invoke_grader("learn", "sums", cwd=root)
    assert result.exit_code == 2 and message in result.output
    assert "extra  More" in invoke_grader("learn", cwd=root).output


def test_unknown_lesson_gets_a_suggestion(invoke_grader, root):
    result = invoke_grader("learn", "summs", cwd=root)
    assert result.exit_code == 2 and "Did you mean 'sums'?" in result.output


def test_missed_goal_leads_to_its_lesson(root):
    assert "`grader learn sums`" in run_grader("quiz", "basics", cwd=root, stdin="3\n").stdout


def list_released_material(directory):
    lessons = sorted(path.stem for path in directory.glob("exercises/lessons/*"))
    cards = [f"{d.name}/{e.id}" for d in load_decks(load_course(directory)) for e in d.entries]
    return lessons, cards


@pytest.mark.parametrize(
    ("assignments", "lessons", "cards"),
    [
        (["bare"], [], []),
        (["first"], ["sums"], ["myths/b", "terms/a"]),
        (["first", "second"], ["extra", "sums"], ["myths/b", "myths/c", "terms/a"]),
        (
            ["unrestricted", "first"],
            ["extra", "sums"],
            ["myths/b", "myths/c", "myths/d", "terms/a"],
        ),
    ],
)
def test_handout_has_the_material_of_its_assignments(
    invoke_grader, root, tmp_path, assignments, lessons, cards
):
    handout = tmp_path / "handout"
    for name in assignments:
        assert invoke_grader("release", handout, "--assignment", name, cwd=root).exit_code == 0
    assert list_released_material(handout) == (lessons, cards)
    released_decks, decks = (load_decks(load_course(path)) for path in (handout, root))
    for released_deck, deck in zip(released_decks, decks, strict=False):
        assert released_deck.title == deck.title
        assert {*released_deck.iter_cards()} <= {*deck.iter_cards()}


def test_release_rejects_a_lesson_that_holds_a_hidden_suite(invoke_grader, root, tmp_path):
    suite = EXERCISE_FILES["solutions/row_total/test_row_total.py"]
    write_files(root, EXERCISE_FILES | {"exercises/lessons/sums.md": f"```\n{suite}```\n"})
    result = invoke_grader("release", tmp_path / "handout", "--assignment", "first", cwd=root)
    assert result.exit_code == 2 and "sums.md: holds a copy of" in result.output


def test_verify_and_release_report_broken_names(invoke_grader, root, tmp_path):
    settings = "assignments:\n  first: {quizzes: [basics], lessons: [extr], decks: term, cards: z}"
    quiz = STUDY_FILES["quizzes/basics.yaml"].replace("lessons: sums", "lessons: [sums, summs]")
    files = {"course.yaml": settings, "quizzes/basics.yaml": quiz, "exercises/lessons/a.txt": "a"}
    result = invoke_grader("verify", cwd=write_files(root, files))
    assert result.exit_code == 1 and "4 problems" in result.output
    for message in (
        *("lesson 'extr'", "deck 'term'", "card 'z'", "goal adding names the lesson 'summs'"),
        *("a.txt is not a lesson", "lessons that its handout omits: sums."),
    ):
        assert message in result.output
    result = invoke_grader("release", tmp_path / "handout", "--assignment", "first", cwd=root)
    assert result.exit_code == 2 and not (tmp_path / "handout").exists()


def test_lessons_are_neither_data_nor_code_nor_an_input_of_a_score(tmp_path):
    root = write_files(tmp_path / "course", EXERCISE_FILES)
    write_files(tmp_path / "class", {"ada/row_total.py": "row_total = sum\n"})
    assert run_grader("grade", "../class", "--out", "../out", cwd=root).returncode == 0
    digests = compute_exercise_digests(load_course(root), ["row_total"])
    write_files(root, {"exercises/lessons/row_total.md": "# A", "exercises/lessons/demo.py": "a"})
    files = CourseFiles(load_course(root))
    assert (files.public_data, files.support_modules) == ({}, {})
    assert compute_exercise_digests(files.course, ["row_total"]) == digests
    result = run_grader("export", "moodle", "../out", "--out", "../a.csv", cwd=root)
    assert result.returncode == 0, result.stderr


def test_lessons_directory_of_a_solution_is_still_data(exercise_root):
    write_files(exercise_root, {"solutions/row_total/lessons/timetable.csv": "a"})
    assert [*find_data_files(exercise_root / "solutions/row_total")] == ["lessons/timetable.csv"]


def test_verify_checks_a_course_of_only_lessons(invoke_grader, tmp_path):
    result = invoke_grader("verify", cwd=write_files(tmp_path, {"exercises/lessons/a.md": ""}))
    assert result.exit_code == 1 and "a.md: is empty" in result.output
