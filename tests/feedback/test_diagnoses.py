"""General mistakes, exceptions' messages, traces and the blame on imported files."""

from textwrap import dedent

import pytest
from helpers import write_files

from grader.course.layout import to_module_name
from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.feedback.client import (
    GradeRequest,
    check_exercises,
    grade_submissions,
    prepare_feedback,
)
from grader.feedback.tasks import CheckTask
from grader.results.failures import ProblemKind
from grader.results.messages import format_summary_lines
from grader.results.models import Trace

TOOLS = dedent("""\
    def mean(numbers):
        if not numbers:
            return 0
        total = 0
        for number in numbers:
            total += number
        return total / len(numbers)

    def identity(size):
        rows = [[0] * size for _ in range(size)]
        for index in range(size):
            rows[index][index] = 1
        return rows

    def middle(text):
        return text.upper()[len(text) // 2]
    """)
# No example can be made for this exercise, since its arguments are objects.
BAG = dedent("""\
    import random

    class Bag:
        def __init__(self, items=None):
            self.items = items or []

        def add(self, item):
            self.items.append(item)

    def pick(bag, rng):
        return rng.choice(bag.items)
    """)
COURSE_FILES = {
    "exercises/tools.py": "",
    "solutions/tools/tools.py": TOOLS,
    "solutions/tools/test_tools.py": """
        from grader.plugin import compare
        from tools import mean

        def test_a_secret():
            assert mean([424242, 424242]) == 424242

        test_means = compare("mean", lambda r: (r.sample(range(9), r.randint(0, 5)),))
        test_identities = compare("identity", lambda r: (r.randint(0, 4),))
        test_middles = compare("middle", lambda r: ("".join(r.sample("abcde", r.randint(1, 5))),))
        """,
    "exercises/bag.py": "",
    "exercises/checks/test_bag.py": """
        from random import Random
        from bag import Bag, pick

        def test_one_item():
            assert pick(Bag([5]), Random(0)) == 5
        """,
    "solutions/bag/bag.py": BAG,
    "solutions/bag/test_bag.py": """
        from random import Random
        from bag import Bag, pick

        def test_bags_are_separate():
            Bag().add(1)
            assert Bag().items == []

        def test_pick_uses_the_seed():
            bag = Bag([*range(424242, 425242)])
            assert pick(bag, Random(1)) == pick(bag, Random(1))
        """,
}


def edit(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new, 1)
    return {"tools.py" if "def mean" in source else "bag.py": source}


RESULT = "    return total / len(numbers)"
DIAGNOSED = {
    "return_inside_loop": (edit(TOOLS, RESULT, f"    {RESULT}"), 7),
    "integer_division": (edit(TOOLS, "total /", "total //"), 7),
    "float_division": (edit(TOOLS, "//", "/"), 16),
    "aliased_rows": (edit(TOOLS, "size for _ in range(size)]", "size] * size"), 10),
    "missing_call_parentheses": (edit(TOOLS, "upper()", "upper"), 16),
    "print_instead_of_return": (edit(TOOLS, RESULT, "    print(total / len(numbers))"), 7),
    "leftover_input": (edit(TOOLS, "total = 0", "total = int(input('Start? '))"), 4),
    "leftover_not_implemented": (edit(TOOLS, RESULT, "    raise NotImplementedError"), 7),
    "shared_default": (edit(BAG, "items=None", "items=[]", "items or []", "items"), 4),
    "global_random": (edit(BAG, "rng.choice", "random.choice"), 11),
}
# Each has a suspect pattern that is not its fault.
UNDIAGNOSED = {
    "legitimate floor": edit(TOOLS, "total = 0", "total = len(numbers) // 2"),
    "two faults": edit(TOOLS, "total /", "total //", "total = 0", "total = 1"),
    "debug print": edit(TOOLS, "total += number", "total -= number\n        print(total)"),
    "harmless default": edit(BAG, "rng):", "rng, unused=[]):", "self.items.append(item)", "1 / 0"),
    "read-only rows": edit(TOOLS, "total = 0", "total = len([[0]] * 2)"),
}
HIDDEN_NAME = "if 424242 in numbers:\n        totl = sume\n    total = 0"
SUBMISSIONS = {
    **{mistake: files for mistake, (files, _) in DIAGNOSED.items()},
    **UNDIAGNOSED,
    "correct": edit(TOOLS, "(size):", "(size, unused=[]):", "total = 0", "total = 0 // 2"),
    "labelled print": edit(TOOLS, RESULT, "    print('Mean:', total / len(numbers))"),
    "second exception": edit(TOOLS, "return 0", "return 1", "// 2]", "// '2']"),
    "secret exception": edit(TOOLS, "total = 0", HIDDEN_NAME),
    "missing key": edit(TOOLS, "return 0", "return {}[1]"),
    "unused import": edit(BAG, "self.items.append(item)", "1 / 0")
    | edit(TOOLS + "\nfrom bag import Bag\ndef other(): return Bag()\n", "return 0", "return 1"),
    "used import": edit(BAG, "self.items.append(item)", "1 / 0")
    | edit(TOOLS + "\nimport bag as b\ndef one(): return b.Bag\n", "return 0", "return one()"),
}


def encode_files(files):
    return {name: source.encode() for name, source in files.items()}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    course = load_course(write_files(tmp_path_factory.mktemp("course"), COURSE_FILES))
    with Engine(course, job_count=2) as engine:
        engine.prepare_exercises(course.select_exercises(()))
        prepare_feedback(engine, course.select_exercises(()))
        yield engine


@pytest.fixture(scope="module")
def results(engine):
    requests = (
        GradeRequest(key, encode_files(files), [*map(to_module_name, files)])
        for key, files in SUBMISSIONS.items()
    )
    return {key: [*by_name.values()][-1] for key, by_name in grade_submissions(engine, requests)}


@pytest.mark.parametrize("mistake", DIAGNOSED)
def test_general_mistake_is_named_with_its_line(results, mistake):
    result, (_, line) = results[mistake], DIAGNOSED[mistake]
    assert (result.status, result.mistake) == ("failed", mistake)
    assert f".py, line {line}: `" in "\n".join(format_summary_lines(result))
    assert result.advice


@pytest.mark.parametrize("key", UNDIAGNOSED)
def test_suspect_whose_repair_does_not_work_is_not_named(results, key):
    assert (results[key].status, results[key].mistake) == ("failed", None)


def test_correct_solution_with_suspect_patterns_gets_no_feedback(results):
    assert (results["correct"].score, format_summary_lines(results["correct"])) == (10, [])


def test_print_with_a_label_is_recognised(results):
    assert results["labelled print"].mistake == "print_instead_of_return"


def test_message_of_exception_after_the_example_is_shown(results):
    lines = format_summary_lines(results["second exception"])
    assert lines[0] == "mean([]) gave 1, expected 0."
    assert "raised TypeError at tools.py, line 16: unsupported operand" in lines[1]
    assert len(lines) == 2


def test_undefined_name_is_found_without_running_the_graded_input(results):
    assert "line 5: name 'sume' is not defined." in results["secret exception"].notes[0]
    assert "424242" not in repr(results)


def test_key_error_says_that_the_key_was_not_found(results):
    assert results["missing key"].example.actual.endswith("line 3: the key 1 was not found")


def test_import_is_blamed_only_if_the_failing_function_uses_it(results):
    assert results["unused import"].problem == ""
    assert results["used import"].problem_kind == ProblemKind.FAILING_IMPORT


def test_grading_keeps_no_trace(results):
    assert results["labelled print"].example.trace is None


def run_check(engine, files):
    [name] = map(to_module_name, files)
    return check_exercises(engine, [CheckTask(name, encode_files(files), {}, True, True)])[name]


def test_example_has_bounded_escaped_output_and_own_frames(engine):
    helper = "\ndef fail(numbers):\n    print(numbers, '\\x1b[2J\\n' * 99)\n    {}[0]\n"
    check = run_check(engine, edit(TOOLS + helper, "total = 0", "fail(numbers)"))
    assert check.result.example.trace == Trace(
        ["[0] \\x1b[2J", *["\\x1b[2J"] * 6, "..."],
        ["tools.py, line 4: fail(numbers)", "tools.py, line 20: {}[0]"],
    )
    assert "424242" not in repr(check)


def test_public_check_has_output_and_no_library_frame(engine):
    files = edit(BAG, "return rng.choice(bag.items)", "print(bag.items); random.choice([])")
    check = run_check(engine, files)
    assert check.checks[0].trace == Trace(
        ["[5]"], ["bag.py, line 11: print(bag.items); random.choice([])"]
    )
    assert "424242" not in repr(check)
