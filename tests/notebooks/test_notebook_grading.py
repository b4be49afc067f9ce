import pytest
from helpers import create_exercise_files, grade_class, write_files
from notebooks.notebook_files import make_markdown_cell, make_notebook

from grader.results.messages import format_summary_lines
from grader.util.notebooks.conversion import convert_file

SOLUTION = "def add_fee(price):\n    return price + FEE"
SUITE = "from fees import add_fee\n\ndef test_fee():\n    assert add_fee(1) == 3\n"
BUSY_CELL = "start = time.process_time()\nwhile time.process_time() < start + 0.08: pass"
CORRECT_NOTEBOOKS = {
    "exception": ["import absent\nFEE = 2\n1 / 0", "exit()", "return 1", SOLUTION],
    "syntax_error": ["FEE = 2", "FEE = 5\nprint(", SOLUTION],
    "timeout": ["x = 1\nwhile True: pass", SOLUTION, "FEE = 0\nfor _ in 'ab': FEE += 1"],
    "crash": ["import os\nos._exit(1)", "os.abort()", SOLUTION, "if True: FEE = 2"],
    "slow_in_total": ["import time", *[BUSY_CELL] * 5, "FEE = 2", SOLUTION],
    "magics": ["ls", "%matplotlib inline\n!ls\nFEE = %time 1 + 1", f"%%capture\n{SOLUTION}"],
    "display": [
        "import IPython\nfrom IPython.display import HTML, clear_output",
        "def add_fee(price):\n    clear_output(wait=True)\n    display(HTML('x'), price)\n"
        "    IPython.display.display(price)\n    !echo $price\n    return price + 2",
    ],
    "top_level_await": ["import asyncio", "FEE = await asyncio.sleep(0, 2)", SOLUTION],
    "future_import": [
        "FEE = 2",
        "from __future__ import annotations",
        SOLUTION.replace("(price)", "(price: Undefined)"),
    ],
}
FAULTY_NOTEBOOKS = {
    "raises": [make_markdown_cell("Text"), "FEE = None", f"%%time\n{SOLUTION}"],
    "invalid": ["FEE = 2", SOLUTION.replace(":", "")],
    "redefined": ["FEE = 2", SOLUTION, "FEE = 3"],
    "forbidden": ["FEE = 2", SOLUTION, "x = 1\n%time import heapq"],
}
EXPORT = (
    f"# In[1]:\n\nget_ipython().run_cell_magic('time', '', {SOLUTION!r})\n\n# In[2]:\n\nFEE = 2\n"
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    files = create_exercise_files("fees", f"FEE = 2\n{SOLUTION}", SUITE)
    files["solutions/fees/exercise.yaml"] = "limits: {seconds: 0.25}\nforbid: {imports: [heapq]}"
    students = {
        key: {"fees.py": convert_file("fees.ipynb", make_notebook(*cells))}
        for key, cells in (CORRECT_NOTEBOOKS | FAULTY_NOTEBOOKS).items()
    }
    students["export"] = {"fees.py": convert_file("fees.py", EXPORT.encode())}
    root = write_files(tmp_path_factory.mktemp("course"), files)
    return {key: result["fees"] for key, result in grade_class(root, students).items()}


@pytest.mark.parametrize("key", [*CORRECT_NOTEBOOKS, "export"])
def test_correct_notebook_gets_the_full_score(results, key):
    assert results[key].score == 10, results[key]


@pytest.mark.parametrize("key", FAULTY_NOTEBOOKS)
def test_faulty_notebook_gets_no_points(results, key):
    assert results[key].score == 0


@pytest.mark.parametrize("key", ["slow_in_total", "magics", "display", "top_level_await", "export"])
def test_notebook_that_runs_has_no_notes(results, key):
    assert results[key].notes == []


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("exception", "fees.ipynb, cell 1, line 3: this statement raised ZeroDivisionError"),
        ("syntax_error", "fees.ipynb, cell 2, line 2: this cell has a syntax error"),
        ("timeout", "fees.ipynb, cell 1, line 2: this statement ran for too long"),
        ("crash", "fees.ipynb, cell 1, line 2: this statement ended its process"),
        ("raises", "raised TypeError at fees.ipynb, cell 3, line 3"),
        ("invalid", "The cell with its definition has a syntax error."),
        ("forbidden", "fees.ipynb, cell 3, line 2, imports heapq"),
    ],
)
def test_feedback_names_the_cell_and_line(results, key, expected):
    assert expected in "\n".join(format_summary_lines(results[key]))
