"""The source of a known mistake that is built from a student's solution."""

import pytest

from grader.grading.mistake_source import MistakeSourceBuilder

REFERENCE = b"def helper(x):\n    return x\n\ndef solve(x):\n    return helper(x)\n"


def build_code(solution, identities=()):
    builder = MistakeSourceBuilder(solution.encode(), REFERENCE, identities)
    return builder.build_source(["solve"]).decode().split("\n", 3)[3].strip()


def test_keeps_only_the_statements_that_the_function_needs():
    solution = """
import os, sys
import json
LIMIT = 3
LIMIT += 1
squares = [x * x for x in range(3)]
def helper(x): return x
def solve(x):
    '''A docstring.'''
    if x:
        'A string as a comment.'
    return helper(x) + LIMIT + sys.maxsize
print(solve(1))
"""
    assert [line.strip() for line in build_code(solution).splitlines() if line] == [
        *("import os, sys", "LIMIT = 3", "LIMIT += 1", "def solve(x):", "if x:", "pass"),
        "return helper(x) + LIMIT + sys.maxsize",
    ]


@pytest.mark.parametrize(
    ("identity", "expression", "expected"),
    [
        ("Zoë Wu", "'by ZOË wu'", "'by student student'"),
        ("zoe.quill@example.org", "quillCount + zoe_2", "studentCount + student_2"),
        ("s2027001", "'s2027001'", "'s0'"),
        ("Max Count 100", "max(x.count(100))", "max(x.count(100))"),
        ("Al Sum", "total + sum(x)", "total + sum(x)"),
    ],
)
def test_replaces_identity_words_that_python_does_not_use(identity, expression, expected):
    code = build_code(f"def solve(x): return {expression}", [identity])
    assert code.endswith(f"return {expected}")
