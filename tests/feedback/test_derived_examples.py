"""Examples that derive from plain suites: they are true, legal, and reveal no graded input."""

import json

import pytest
from feedback.derived_course import DOT_MISTAKE, REFERENCES, SECRET_NAME, write_course
from helpers import grade_solutions, run_in_process

from benchmarks import plain_course
from grader.results.messages import format_example

# Each definition replaces the reference's.
LOOKUP_SOLUTIONS = {
    "find": "def find(items, item): return items[:-1].index(item)",
    "dot": DOT_MISTAKE,
    "is_even": "def is_even(number): return number % 2",
    "root": "def root(number): return abs(number) ** 0.5",
    "scale": "def scale(numbers, factor=1): return tuple(n * factor for n in numbers)",
    "initials": "def initials(name): return name[0]",
    "unique": "def unique(items): return items",
    "price": "def price(item): return open('prices.txt').read()",
    "roll": "def roll(sides): return 0",
    "reads hidden data": "def dot(left, right): return open('prices.txt').read()",
    "passes its tests": "def unique(items): return []\ndef is_even(number): return number == 10",
    "correct in other ways": """
FAILS = True
def find(items, item): return len([x for x in items if x < item])
def dot(left, right): return float(sum(left[i] * right[i] for i in range(len(right))))
def longest(words): words.sort(key=len); return words[-1]
def unique(items): return set(items)
def is_even(number): return "yes" if number % 2 == 0 else None
def root(number): import math; return round(math.sqrt(number), 3)
def scale(numbers, *, factor): return [n * factor for n in numbers]
""",
}
BANK_EDITS = {
    "overwrites": ("self.balance += amount", "self.balance = amount"),
    "boundary": ("amount > self.balance", "amount >= self.balance"),
    "no error": ('raise ValueError("insufficient funds")', "return"),
    "misspelt": ("self.history.append(-amount)", "self.histroy.append(-amount)"),
    "shared list": ("        self.history = []", "    history = []"),
    "unspecified": (" if self.history else None", "\n\n    global FAILS\n    FAILS = True"),
}
SOLUTIONS = {
    **{key: ("lookup", f"{REFERENCES['lookup']}\n{s}\n") for key, s in LOOKUP_SOLUTIONS.items()},
    **{key: ("bank", REFERENCES["bank"].replace(*edit)) for key, edit in BANK_EDITS.items()},
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def results(root):
    return grade_solutions(root, SOLUTIONS)


def run_example(source, call):
    """Return the repr of the last statement's value, or the name of its exception."""
    namespace = {}
    *statements, expression = call.split("; ")
    exec(source, namespace)
    try:
        exec("\n".join(statements), namespace)
        return repr(eval(expression, namespace))
    except Exception as error:
        return type(error).__name__


@pytest.mark.parametrize(
    "key",
    [
        *("find", "dot", "is_even", "root", "scale", "initials"),
        *("overwrites", "boundary", "no error", "misspelt", "shared list"),
    ],
)
def test_pasted_example_gives_the_reported_results(results, key):
    (name, source), example = SOLUTIONS[key], results[key].example
    actual = run_example(source, example.call)
    assert actual == example.actual or example.actual.startswith(f"raised {actual}")
    expected = run_example(REFERENCES[name], example.call)
    assert actual != expected == (example.expected_exception or example.expected)
    assert "as good" not in format_example(example)


def test_example_keeps_the_properties_of_the_recorded_inputs(results):
    items, item = eval(results["find"].example.call.removeprefix("find"))
    assert items == sorted({*items})
    assert item in items
    assert len(items) == 2


def test_exception_in_a_sequence_has_its_message(results):
    assert "no attribute 'histroy'" in results["misspelt"].example.actual


def test_known_mistake_is_matched(results):
    assert results["dot"].advice == "Multiply the two items of each pair."


@pytest.mark.parametrize(
    "key", ["unique", "price", "roll", "passes its tests", "correct in other ways", "unspecified"]
)
def test_no_example_where_it_could_be_false_or_secret(results, key):
    assert (results[key].status, results[key].example) == ("failed", None)


def test_example_reveals_no_graded_input_or_hidden_file(results):
    assert sum(word in results["initials"].example.call for word in SECRET_NAME.split()) < 2
    assert "FileNotFoundError" in results["reads hidden data"].example.actual
    assert "31337" not in repr(results)


def test_handout_derives_from_its_public_checks_only(root, tmp_path):
    handout = tmp_path / "handout"
    released = run_in_process("release", handout, cwd=root)
    assert released.returncode == 0, released.stdout + released.stderr
    practice = json.loads((handout / "exercises/practice/lookup.json").read_text())
    assert practice["format"] == 1
    assert [function["cases"]["function"] for function in practice["derived"]] == ["dot"]
    (handout / "exercises/lookup.py").write_text(SOLUTIONS["dot"][1])
    report = json.loads(run_in_process("check", "lookup", "--json", cwd=handout).stdout)
    result = report["exercises"]["lookup"]
    left, right = eval(result["example"]["call"].removeprefix("dot"))
    assert min(left + right) >= 50
    assert result["mistake"] == "adds"


def test_example_rate_on_the_benchmark_course(tmp_path):
    solutions = {
        (name, body): (name, plain_course.format_function(name, body))
        for name, spec in plain_course.EXERCISES.items()
        for body in spec.wrong_bodies
    }
    results = grade_solutions(plain_course.write_course(tmp_path), solutions).values()
    # The others are a stub and a syntax error, which get a diagnosis instead.
    runnable = [r for r in results if r.status == "failed" and not r.unimplemented_functions]
    assert len(runnable) == 13
    assert sum(result.example is not None for result in runnable) / len(runnable) >= 0.95
