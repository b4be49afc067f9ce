from pathlib import Path

import pytest

from grader.course.exercise import Exercise
from grader.runner.forbidden import find_forbidden_use

SORTING = Exercise(
    "sorting",
    Path(),
    forbidden_imports=("heapq", "os.path"),
    forbidden_calls=("sorted", "sort", "numpy.argsort"),
)


@pytest.mark.parametrize(
    ("source", "line", "description"),
    [
        ("x = 1\nsorted([])", 2, "uses sorted"),
        ("order = sorted", 1, "uses sorted"),
        ("def f(items):\n    items.sort()", 2, "uses sort"),
        ("import builtins as b\nb.sorted([])", 2, "uses sorted"),
        ("from builtins import sorted as s\ns([])", 2, "uses sorted"),
        ("getattr([], 'sort')()", 1, "uses sort"),
        ("getattr([], 'so' 'rt')()", 1, "uses sort"),
        ("__import__('he\\x61pq')", 1, "imports heapq"),
        ("# coding: unicode_escape\ns\\x6frted([])", 2, "uses sorted"),
        ("order = list.sort", 1, "uses sort"),
        ("def sort(items):\n    items.sort()", 2, "uses sort"),
        ("\uff53orted([])", 1, "uses sorted"),
        ("import numpy as np\nnp.argsort([])", 2, "uses numpy.argsort"),
        ("from numpy import *\nargsort([])", 2, "uses numpy.argsort"),
        ("def f():\n    import heapq as h", 2, "imports heapq"),
        ("from os import path", 1, "imports os.path"),
        ("__import__('heapq')", 1, "imports heapq"),
    ],
)
def test_a_forbidden_use_is_found_with_its_line(source, line, description):
    assert find_forbidden_use(SORTING, {"sorting.py": source.encode()}, {}) == (
        "sorting.py",
        line,
        description,
    )


@pytest.mark.parametrize(
    "source",
    [
        "# not sorted\n'sorted(x), heapq'",
        "def sort(items): return sort(items[1:])",
        "class Deck:\n    def sort(self): return self.sort()",
        "def f():\n    sorted = []\n    return sorted",
        "import os\nis_sorted = True",
        "if __name__ == '__main__':\n    assert sorted([])",
    ],
)
def test_similar_names_that_are_not_forbidden_uses_are_allowed(source):
    assert find_forbidden_use(SORTING, {"sorting.py": source.encode()}, {}) is None


def test_only_files_that_the_solution_imports_are_searched():
    files = {
        "sorting.py": b"from mine import (\n f)",
        "mine.py": b"f = sorted",
        "other.py": b"sorted",
    }
    assert find_forbidden_use(SORTING, files, {}) == ("mine.py", 1, "uses sorted")
    assert find_forbidden_use(SORTING, files, {"mine.py": b"# Given.\r\nf = sorted\r\n"}) is None


def test_every_module_of_an_imported_package_is_searched():
    files = {"sorting.py": b"import mine", "mine/__init__.py": b"", "mine/deep.py": b"f = sorted"}
    assert find_forbidden_use(SORTING, files, {}) == ("mine/deep.py", 1, "uses sorted")
