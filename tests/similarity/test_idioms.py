"""A copy in another idiom has the original's features, and also keeps its own."""

import pytest

from grader.similarity.features import Fingerprinter

ORIGINAL = """\
def select(xs, limit):
    found = []
    for x in xs:
        if x > 0 and x < limit:
            found.append(x * x)
    return found
"""
LOOP = "for x in xs:"
LAST = "found.append(x * x)"


def compute_structure(source):
    return Fingerprinter([]).compute_fingerprint([source.encode()]).structure


@pytest.mark.parametrize(
    "replacements",
    [
        {LOOP: "i = 0\n    while i < len(xs):\n        x = xs[i]\n        i += 1"},
        {
            LOOP: "i = 0\n    n = len(xs)\n    while n > i:\n        x = xs[i]",
            LAST: f"{LAST}\n        i = 1 + i",
        },
        {
            LOOP: "for i in range(len(xs)):",
            "x > 0 and x": "xs[i] > 0 and xs[i]",
            "x * x": "xs[i] * xs[i]",
        },
        {LAST: "found += [x * x]"},
        {" and x < limit:": ":\n          if x < limit:"},
    ],
)
def test_another_idiom_keeps_every_feature_of_the_original(replacements):
    copy = ORIGINAL
    for old, new in replacements.items():
        assert old in copy
        copy = copy.replace(old, new)
    assert compute_structure(ORIGINAL) < compute_structure(copy)


@pytest.mark.parametrize(
    ("start", "test", "update", "bounds", "is_equivalent"),
    [
        ("1", "i <= n", "i += 1", "1, n + 1", True),
        ("n", "i >= 0", "i -= 2", "n, -1, -2", True),
        ("1", "i < n", "i += 1; n -= 1", "1, n", False),
        ("1", "i < n", "i *= 2", "1, n", False),
    ],
)
def test_only_a_counting_loop_matches_its_range(start, test, update, bounds, is_equivalent):
    for_loop = f"def f(n):\n  for i in range({bounds}):\n    yield i"
    while_loop = f"def f(n):\n  i = {start}\n  while {test}:\n    yield i\n    {update}"
    assert (compute_structure(for_loop) < compute_structure(while_loop)) == is_equivalent
