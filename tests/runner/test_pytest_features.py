"""Marks, settings, hooks, fixtures and plugins mean what they mean in pytest, in either process."""

from textwrap import dedent

import pytest
from helpers import create_exercise_files, grade_class, write_files

from grader.results.messages import format_summary_lines

RIGHT = 'def f(x):\n    """\n    >>> f(2)\n    4\n    """\n    return 2 * x\n'
TRIPLE = "def f(x): return 3 * x"
BUSY = """
    import time
    def f(x):
        start = time.process_time()
        while x == 2 and time.process_time() - start < 0.4: pass
        return 2 * x
"""
# By exercise: the suite, other files beside it, a second solution, and that solution's score.
CASES = {
    "xfails": (
        """
        @pytest.mark.xfail(False, reason="inactive")
        def test_inactive(): assert f(2) == 4
        @pytest.mark.xfail
        def test_lenient(): assert f(1) == 3
        @pytest.mark.xfail(strict=True)
        def test_strict(): assert f(1) == 3
        @pytest.mark.xfail(raises=TypeError)
        def test_raises(): f(None)
        class TestGroup:
            def test_zero(self): assert f(0) == 0
            @pytest.mark.skip
            def test_skipped(self): pass
        def test_after_a_skipped_test(tmp_path): assert f(0) == 0
        """,
        {},
        "def f(x): return 3 * abs(x) if x is not None else {}[x]",
        4,
    ),
    "higher": (
        "def test_it(): assert f(2) == 4",
        {"tox.ini": "[pytest]\ntimeout = 30", "exercise.yaml": "limits: {seconds: 0.1}"},
        BUSY,
        10,
    ),
    "lower": ("@pytest.mark.timeout(0.1)\ndef test_it(): assert f(2) == 4", {}, BUSY, 0),
    "settings": (
        """
        from oracle import FOUR
        def check_zero(): assert f(0) == 0
        @pytest.mark.slow
        def check_deselected(): assert False
        def check_warning(): assert f(2) == FOUR
        """,
        {
            "pyproject.toml": """
                [tool.pytest.ini_options]
                python_functions = ["check_*"]
                python_files = "test_*.py spec_*.py"
                markers = ["slow: takes long"]
                filterwarnings = ["error"]
                pythonpath = ["../_shared"]
                addopts = "-x -n 4 --cov=x --strict-markers -m 'not slow'"
            """,
            "../_shared/oracle.py": "FOUR = 4",
            "spec_more.py": "def check_a(): pass\ndef check_b(): pass",
        },
        "import warnings\ndef f(x):\n    if x: warnings.warn('old')\n    return 2 * x",
        7.5,
    ),
    "hooks": (
        """
        def test_generated(number, request, tmp_path):
            assert request.node.name == f"test_generated[{number}]"
            assert str(number) not in tmp_path.name
            assert f(number) == 2 * number
        def test_removed(): assert False
        def test_forgiven(): assert f(0) == 1
        def test_fixtures(cache, capfd, record_property, doctest_namespace, mocker):
            assert cache.get("key", None) is None
            cache.set("key", [1])
            record_property("key", 1)
            print(f(0))
            assert capfd.readouterr().out == "0\\n" and mocker.Mock(return_value=1)() == 1
        def test_subtests(subtests):
            for x in (1, 0):
                with subtests.test(): assert f(x) == 2 * x
        """,
        {
            "conftest.py": """
                import pytest
                def pytest_addoption(parser): parser.addoption("--number", default=777)
                def pytest_generate_tests(metafunc):
                    if "number" in metafunc.fixturenames:
                        metafunc.parametrize("number", [metafunc.config.getoption("number")])
                def pytest_collection_modifyitems(items):
                    items[:] = [item for item in items if item.name != "test_removed"]
                @pytest.hookimpl(wrapper=True)
                def pytest_runtest_makereport(item):
                    report = yield
                    if item.name == "test_forgiven": report.outcome = "passed"
                    return report
            """
        },
        TRIPLE,
        5,
    ),
    "coroutines": (
        "async def test_it(): assert f(2) == 4",
        {"setup.cfg": "[tool:pytest]\nasyncio_mode = auto"},
        TRIPLE,
        0,
    ),
    "doctests": (
        "def test_zero(): assert f(0) == 0",
        {
            "pytest.ini": "[pytest]\naddopts = --doctest-modules",
            "test_text.txt": ">>> from doctests import f\n>>> f(1)\n2\n",
        },
        TRIPLE,
        3.33,
    ),
    "properties": (
        """
        from hypothesis import given, settings, strategies
        @settings(deadline=1, max_examples=10)
        @given(strategies.integers(1, 1000))
        def test_it(x):
            assert settings().deadline is None and settings().derandomize
            assert f(x) == 2 * x
        """,
        {},
        TRIPLE,
        0,
    ),
    "weights": (
        """
        import unittest
        from gradescope_utils.autograder_utils.decorators import partial_credit, weight
        class TestAll(unittest.TestCase):
            @weight(1)
            def test_two(self): self.assertEqual(f(2), 4)
            @partial_credit(4)
            def test_some(self, set_score=None): set_score(sum(f(x) == 2 * x for x in range(4)))
            def test_unweighted(self): pass
        """,
        {},
        TRIPLE,
        2,
    ),
    "fractions_of": (
        """
        from grader.plugin import report_score
        def test_some():
            count = sum(f(x) == 2 * x for x in range(4))
            report_score(count / 4)
            assert count == 4
        def test_next(): assert f(1) == 2
        """,
        {},
        TRIPLE,
        1.25,
    ),
    "missing": (
        """
        def test_defined(): assert callable(f)
        def call(): f(None)
        def test_raises():
            with pytest.raises(Exception): call()
        """,
        {},
        "g = 1",
        0,
    ),
}
PACKAGE_SUITE = """
    import pathlib
    from store import tax
    from store.tax import add_tax
    from shop import get_total
    def test_name(): assert add_tax(2) == 4
    def test_module(): assert tax.add_tax(0) == 0
    def test_total(): assert get_total([1]) == 2
    def test_no_model_solution(): assert not any(pathlib.Path().rglob("rate.py"))
"""
SHOP = "from store.tax import add_tax\ndef get_total(prices): return sum(map(add_tax, prices))"


@pytest.fixture(scope="module", params=["separate_process", "same_process"])
def isolation(request):
    return request.param


@pytest.fixture(scope="module")
def results(isolation, tmp_path_factory):
    files = create_exercise_files("shop", SHOP, PACKAGE_SUITE) | {
        "exercises/store/__init__.py": "",
        "exercises/store/tax.py": "def add_tax(x): pass",
        "solutions/shop/store/tax.py": "from .rate import RATE\ndef add_tax(x): return RATE * x",
        "solutions/shop/store/rate.py": "RATE = 2",
        "solutions/shop/exercise.yaml": f"isolation: {isolation}",
    }
    students = {
        key: {"shop.py": SHOP, "store/tax.py": source.replace("def f", "def add_tax")}
        for key, source in {"right": RIGHT, "other": TRIPLE}.items()
    }
    for name, (suite, other_files, solution, _) in CASES.items():
        header = f"import pytest\nfrom {name} import f\n"
        files |= create_exercise_files(name, RIGHT, header + dedent(suite))
        settings = f"isolation: {isolation}\n" + other_files.get("exercise.yaml", "")
        for filename, text in (other_files | {"exercise.yaml": settings}).items():
            files[f"solutions/{name}/{filename}"] = text
        students["right"][f"{name}.py"] = "def f(x): return x + x"
        students["other"][f"{name}.py"] = solution
    return grade_class(
        write_files(tmp_path_factory.mktemp("course"), files), students, with_feedback=False
    )


@pytest.mark.parametrize("name", [*CASES, "shop"])
def test_scores_are_pytests(results, name):
    right, other = results["right"][name], results["other"][name]
    expected = 10, CASES[name][-1] if name in CASES else 5
    assert (right.score, other.score) == expected, (right.grader_problem, other.grader_problem)


def test_partial_credit_is_in_the_result_and_the_feedback(results):
    result = results["other"]["fractions_of"]
    assert [test.partial_credit for test in result.tests] == [0.25, 0]
    assert "test_some earned 25% of its points." in format_summary_lines(result)


def test_a_result_records_same_process_isolation(results, isolation):
    expected = isolation if isolation == "same_process" else ""
    assert results["right"]["hooks"].isolation == expected
