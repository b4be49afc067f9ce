"""Finding and following imports without executing code."""

import pytest

from grader.util.source import find_dependencies, find_imports


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"import os; import helper", {"os", "helper"}),
        (b"import os.path as p, helper\nfrom tools.deep import f", {"os", "helper", "tools"}),
        (b"def f():\n    if True: import helper", {"helper"}),
        (b"importlib.import_module('tools.deep')\n__import__('helper')", {"tools", "helper"}),
    ],
)
@pytest.mark.parametrize("suffix", [b"", b"\ndef broken(:"], ids=["valid", "syntax error"])
def test_find_imports_returns_top_level_modules(source, suffix, expected):
    assert set(find_imports(source + suffix)) == expected


def test_find_imports_ignores_comments_and_strings():
    assert find_imports(b"# import first\n'''\nimport second\n'''") == ()


def test_find_dependencies_returns_the_most_indirect_first():
    files = {"main.py": b"import os, a", "a.py": b"import b\n(", "b.py": b"", "unused.py": b""}
    assert find_dependencies(files, "main.py") == ["b.py", "a.py"]


def test_find_dependencies_includes_every_module_of_a_package():
    modules = {"tools/__init__.py": b"", "tools/deep/a.py": b"import helper", "helper.py": b""}
    files = {"main.py": b"from tools import f", "tools/data.csv": b"", **modules}
    assert set(find_dependencies(files, "main.py")) == set(modules)


def test_find_dependencies_terminates_on_a_cycle():
    files = {"main.py": b"import a, main", "a.py": b"import b", "b.py": b"import a, main"}
    assert find_dependencies(files, "main.py") == ["b.py", "a.py"]
