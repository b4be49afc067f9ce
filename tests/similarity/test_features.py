"""Disguises leave a fingerprint unchanged, and real differences do not."""

import json
from textwrap import dedent

import pytest

from grader.similarity.features import Fingerprinter
from grader.util.notebooks.conversion import convert_notebook

ORIGINAL = """\
def count_runs(values, limit):
    runs = []
    length = 0
    for value in values:
        if value > limit:
            length += 1
        elif length != 0:
            runs.append(length)
            length = 0
    return max(runs) * len(runs)
"""


def compute_structure(source, stub=""):
    content = dedent(source).encode() if isinstance(source, str) else source
    return Fingerprinter([stub.encode()]).compute_fingerprint([content]).structure


def compute_overlap(first, second):
    first, second = compute_structure(first), compute_structure(second)
    return len(first & second) / len(first | second)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("length", "size"),
        ("limit", "sum"),
        ("    ", "\t"),
        ("\n", "  # a comment\r\n\r\n"),
        ("limit):", 'limit: int) -> int:\n    """A docstring."""'),
        ("runs = []\n    length = 0", "length = 0\n    runs = list()"),
        ("runs = []\n    length = 0", "runs, length = [], 0"),
        ("length += 1", "length = 1 + length"),
        ("value > limit", "limit < value"),
        ("value > limit", "not value <= limit"),
        ("length != 0", "not 0 == length"),
        ("return max(runs) * len(runs)", "a = max(runs)\n    b = a * len(runs)\n    return b"),
        ("length += 1\n        elif", "length += 1\n            continue\n        if"),
        ("    for", "    unused = len(values)\n    copy = unused + 1\n    pass\n    for"),
        ("values:", "values:\n        log = []\n        log.append(value)"),
        (
            "    for",
            "    if False:\n        print(1)\n    for _ in range(0):\n        pass\n    for",
        ),
        ("    for value in values", "    alias = values\n    for value in alias"),
        ("    for", "    assert values\n    print('limit', f'{limit}')\n    for"),
        ("def", "import os\nAUTHOR = 'me'\ndef"),
    ],
)
def test_a_disguise_leaves_the_structure_unchanged(old, new):
    assert old in ORIGINAL
    assert compute_structure(ORIGINAL.replace(old, new)) == compute_structure(ORIGINAL)


@pytest.mark.parametrize(
    ("old", "new"),
    [("value > limit", "value >= limit"), ("value > limit", "limit > value"), ("max", "min")],
)
def test_a_change_of_meaning_changes_part_of_the_structure(old, new):
    assert 0.4 < compute_overlap(ORIGINAL, ORIGINAL.replace(old, new)) < 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("import numpy as np\nprint(np.sum(x))", "from numpy import sum as add\nprint(add(x))"),
        (
            "def f(a):\n  return g(a)\ndef g(b):\n  return -b",
            "def h(b):\n  return -b\ndef f(a):\n  return h(a)",
        ),
        ("def f(a):\n  if a:\n    return 1\n  return 2", "def f(a):\n  return 2 if not a else 1"),
        (
            "class A:\n  def f(self):\n    self.n = 1",
            "class A:\n  def f(me):\n    me.size = 1",
        ),
    ],
)
def test_equivalent_programs_have_one_structure(first, second):
    assert compute_structure(first) == compute_structure(second) != set()


def test_a_function_that_forgets_its_return_keeps_its_body():
    assert compute_overlap(ORIGINAL, ORIGINAL.rpartition("    return")[0]) > 0.7


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("limit:", "limit"),
        ("limit):", "limit)"),
        ("    length = 0\n    for", "     length = 0\n    for"),
        ("append(length)", "append(length"),
        ("length != 0", "length <> 0"),
        ("def", "\0def"),
    ],
)
def test_a_syntax_error_keeps_most_of_the_structure(old, new):
    assert compute_overlap(ORIGINAL, ORIGINAL.replace(old, new)) > 0.45


def test_an_invalid_notebook_cell_is_recovered():
    cell = {"cell_type": "code", "source": ORIGINAL.replace("limit:", "limit")}
    notebook = json.dumps({"nbformat": 4, "cells": [cell]}).encode()
    assert compute_structure(convert_notebook("a.ipynb", notebook)) == compute_structure(ORIGINAL)


@pytest.mark.parametrize(
    "source",
    [
        b"\xff\xfe\x00",
        b"else:\n  )\n" * 50,
        b"x = '''\n" + b"(\n" * 50,
        b"if x: \\",
        b"lambda: 1\n  y",
    ],
)
def test_arbitrary_text_shares_almost_nothing(source):
    assert compute_overlap(ORIGINAL, source) < 0.1


def test_the_stub_is_discounted_even_where_it_is_unused():
    stub = "def f(xs):\n    total = 7\n    for x in sorted(xs):\n        pass\n    return total\n"
    assert not compute_structure(stub, stub)
    first = compute_structure(stub.replace("pass", "total = max(total, x)"), stub)
    second = compute_structure(stub.replace("pass", "total *= 2"), stub)
    assert len(first & second) <= 1 < len(first)
