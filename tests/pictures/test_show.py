"""`grader show`, and its messages for solutions that cannot be drawn."""

import pytest
from helpers import run_grader, write_files
from PIL import Image

from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.pictures.tasks import draw_picture

PICTURE = '''
from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

double = yours("double", "double", float)
words = yours("double", "words", [str])


def draw_line():
    """Twice x"""
    plot = Plot("A line", Axis("x", 0, 5), Axis("y", 0, 10))
    plot.line(Style("yours", "*", "blue"), [(x, double(x)) for x in range(6)])
    return Figure("It should rise.", [plot])


def draw_words():
    """Some words"""
    return Figure(table=[["first"], [words()[0]]])
'''
WORDS_FUNCTION = "def words():\n    return ['hello']\n"
CORRECT_SOLUTION = WORDS_FUNCTION + "def double(x):\n    print('debugging')\n    return 2 * x\n"


def write_course(directory, solution, picture=PICTURE):
    files = {
        "exercises/double.py": solution,
        "exercises/about/double.yaml": "title: Doubling\nlimits: {seconds: 0.1}\n",
        "exercises/about/plain.yaml": "title: No picture\n",
        "exercises/plain.py": "",
        "exercises/pictures/double.py": picture,
    }
    return write_files(directory, files)


@pytest.fixture(scope="module")
def draw_solution(tmp_path_factory):
    """A function that returns the two drawings of PICTURE for a solution's source."""
    directory = write_course(tmp_path_factory.mktemp("course"), CORRECT_SOLUTION)
    course = load_course(directory)
    with Engine(course) as engine:

        def draw_solution(solution):
            write_files(directory, {"exercises/double.py": solution})
            drawings = draw_picture(engine, course.get_exercise("double"), (9, 9))
            return [drawing for _, drawing in drawings]

        yield draw_solution


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("raise NotImplementedError", "double in double.py is not written yet."),
        ("pass", "double returned None, which this picture cannot use. Is a `return` missing?"),
        ("return '2'", "double returned '2', which"),
        ("return [x, x]", "double returned [0, 0], which"),
        ("return float('nan')", "double returned nan, which"),
        ("return 10 ** 400", "which this picture cannot use."),
        ("return 1 / x", "double.py, line 4: ZeroDivisionError: division by zero."),
        ("return double(x)", "double.py, line 4: RecursionError"),
        ("raise SystemExit", "double.py, line 4: SystemExit."),
        ("return input()", "double.py, line 4: EOFError"),
        ("return [0] * 10**10", "double.py, line 4: MemoryError."),
        ("while True: pass", "double.py, line 4: your code ran for too long."),
        ("import time; time.sleep(99)", "your code slept or waited for too long."),
        ("import os; os._exit(0)", "Your code ended its process."),
    ],
)
def test_broken_function_fails_only_its_figure(draw_solution, body, expected):
    line_drawing, table_drawing = draw_solution(f"{WORDS_FUNCTION}def double(x):\n    {body}\n")
    assert expected in line_drawing.failure.message
    assert table_drawing.figure.table == [["first"], ["hello"]]


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        (WORDS_FUNCTION, "double.py has no function called double."),
        ("def double(x)\n", "double.py, line 1: SyntaxError: expected ':'."),
        ("import nothing_here\n", "double.py, line 1: ModuleNotFoundError"),
        ("while True: pass\n", "double.py, line 1: your code ran for too long."),
        ("def double(): pass\n", "double() takes 0 positional arguments"),
    ],
)
def test_broken_module_is_explained(draw_solution, solution, expected):
    assert expected in draw_solution(solution)[0].failure.message


@pytest.mark.parametrize("top_level_code", ["double(int(input()))", "while True: pass"])
def test_top_level_demo_code_does_not_prevent_drawing(draw_solution, top_level_code):
    assert all(drawing.figure for drawing in draw_solution(f"{CORRECT_SOLUTION}{top_level_code}\n"))


def test_exception_in_picture_file_is_reported_with_line_number(draw_solution):
    _, table_drawing = draw_solution(CORRECT_SOLUTION.replace("['hello']", "[]"))
    assert (
        "IndexError: list index out of range, at line 17 of the picture"
        in table_drawing.failure.message
    )


def test_values_outside_axes_add_footnote(draw_solution):
    line_drawing, _ = draw_solution(CORRECT_SOLUTION.replace("2 * x", "1e300 * x"))
    assert (
        line_drawing.figure.footnotes[-1] == "Some values fall outside the axes, and are not drawn."
    )


@pytest.mark.parametrize("spawn", ["", "1"])
def test_show_prints_escaped_figures_without_solution_output(tmp_path, spawn):
    write_course(tmp_path, CORRECT_SOLUTION.replace("hello", r"\x1b[2Jhello"))
    process = run_grader("show", "double", cwd=tmp_path, env={"LEVELCHECK_SPAWN": spawn})
    assert (process.returncode, process.stderr) == (0, "")
    assert "    0+**" in process.stdout
    assert r"\x1b[2Jhello" in process.stdout
    assert "debugging" not in process.stdout


def test_out_saves_figures_that_can_be_drawn(tmp_path):
    write_course(tmp_path, WORDS_FUNCTION + "def double(x):\n    raise NotImplementedError\n")
    process = run_grader("show", "double", "--out", "mine.PNG", cwd=tmp_path)
    assert process.returncode == 1
    assert "grader hint double" in process.stdout
    assert Image.open(tmp_path / "mine.PNG").format == "PNG"


def test_existing_image_is_preserved_if_no_figure_can_be_drawn(tmp_path):
    write_files(write_course(tmp_path, ""), {"old.png": b"old"})
    assert run_grader("show", "double", "--out", "old.png", cwd=tmp_path).returncode == 1
    assert (tmp_path / "old.png").read_bytes() == b"old"


def test_show_without_name_lists_pictures(tmp_path):
    process = run_grader("show", cwd=write_course(tmp_path, CORRECT_SOLUTION))
    assert process.stdout == "grader show double   Doubling\n"


@pytest.mark.parametrize(
    ("arguments", "picture", "expected"),
    [
        (["plain"], PICTURE, "plain has no picture"),
        (["double", "--out", "exercises/double.py"], PICTURE, "is not an image's name"),
        (["double", "--out", "nowhere/a.png"], PICTURE, "there is no directory nowhere"),
        (["double"], "def draw_it(:\n", "double.py, line 1: does not parse"),
        (["double"], "x = 1\n", "has no function whose name starts with draw_"),
    ],
    ids=range(5),
)
def test_usage_error_exits_with_status_2(tmp_path, arguments, picture, expected):
    process = run_grader("show", *arguments, cwd=write_course(tmp_path, CORRECT_SOLUTION, picture))
    assert process.returncode == 2
    assert expected in process.stderr
    assert (tmp_path / "exercises" / "double.py").read_text("utf-8") == CORRECT_SOLUTION
