"""Solutions that use pandas and SciPy get plain pytest's verdicts across the boundary."""

import pytest

from tests.helpers import create_exercise_files, grade_class, write_files

REFERENCE = """
import pandas as pd
from scipy import sparse

def add_total(orders):
    return orders.assign(total=orders["price"] * orders["units"])

def clean(orders):
    orders.drop(index=orders.index[orders["price"].isna()], inplace=True)
    orders["day"] = orders.index.tz_convert("Asia/Tokyo").day
    return orders

def double(matrix):
    matrix *= 2
    return sparse.csc_array(matrix)

def tag(orders):
    return len(orders)
"""
SUITE = """
import pandas as pd
from scipy import sparse
from grader.plugin import compare
from orders import add_total, clean, double, tag

def draw_orders(rng):
    rows = [(rng.randint(3, 900), rng.randint(3, 900)) for _ in range(rng.randint(1, 9))]
    return (pd.DataFrame(rows, columns=["price", "units"]),)

test_add_total = compare("add_total", draw_orders, cases=5)

def test_clean():
    days = pd.date_range("2020-01-01 20:00", periods=2, tz="Europe/Paris")
    orders = pd.DataFrame({"price": [1, None]}, days)
    assert clean(orders) is orders
    assert orders["day"].tolist() == [2]

def test_double():
    matrix = sparse.csr_array([[0, 2]])
    assert double(matrix).format == "csc"
    assert matrix[0, 1] == 4

def test_tag():
    assert tag(pd.DataFrame({"price": [1]})) == 1
"""
SERIES_REFERENCE = "import pandas as pd\n\ndef count():\n    return pd.Series([1, 2])\n"
SERIES_SUITE = "from counts import count\n\ndef test_count():\n    assert (count() != 0).all()\n"
SUBCLASS_SOLUTION = (
    SERIES_REFERENCE.replace("pd.Series", "Counts") + "class Counts(pd.Series): pass\n"
)
ARRAY_SUBCLASS_SOLUTION = """
import numpy as np

class Counts(np.ndarray): pass

def count():
    return np.array([1, 2]).view(Counts)
"""
SOLUTIONS = {
    "concat": REFERENCE.replace(
        'orders.assign(total=orders["price"] * orders["units"])',
        'pd.concat([orders, orders.prod(axis=1).astype("Int64").rename("total")], axis=1)',
    ),
    "wrong": REFERENCE.replace('] * orders["', '] + orders["').replace("*= 2", "= matrix * 2"),
    "uncopyable": REFERENCE.replace("return len(", "orders._seen = True\n    return len("),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    files = create_exercise_files("orders", REFERENCE, SUITE)
    files |= create_exercise_files("counts", SERIES_REFERENCE, SERIES_SUITE)
    write_files(root, files | {"course.yaml": "libraries: [pandas, scipy]\n"})
    students = {key: {"orders.py": source} for key, source in SOLUTIONS.items()}
    students["concat"]["counts.py"] = SERIES_REFERENCE
    students["wrong"]["counts.py"] = SERIES_REFERENCE.replace("1, 2", "1, 0")
    students["uncopyable"]["counts.py"] = SUBCLASS_SOLUTION
    students["array"] = {"counts.py": ARRAY_SUBCLASS_SOLUTION}
    return grade_class(root, students)


def test_a_correct_solution_in_another_style_passes(results):
    assert [result.score for result in results["concat"].values()] == [10, 10]


def test_a_wrong_solution_fails_and_gets_an_example(results):
    result = results["wrong"]["orders"]
    assert [test.status for test in result.tests] == ["failed", "passed", "failed", "passed"]
    assert result.example.call.startswith("add_total(pd.DataFrame({'price': [")
    assert "'total': [" in result.example.expected
    assert results["wrong"]["counts"].score == 0


def test_a_change_that_cannot_be_copied_withholds_the_score(results):
    assert results["uncopyable"]["orders"].score is None


@pytest.mark.parametrize("student", ["uncopyable", "array"])
def test_a_correct_solution_that_returns_a_subclass_never_fails(results, student):
    assert results[student]["counts"].score in (10, None)
