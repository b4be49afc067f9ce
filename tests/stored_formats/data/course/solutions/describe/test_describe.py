from collections import deque
from decimal import Decimal
from fractions import Fraction

import numpy as np

from grader.plugin import Code, compare


def draw_value(rng):
    values = [
        None,
        True,
        float("inf"),
        1 + 2j,
        "é",
        b"a",
        bytearray(b"a"),
        (1, (2,)),
        [1, [2]],
        {1: "a"},
        {1},
        frozenset({1}),
        range(3),
        deque([1]),
        Fraction(1, 3),
        Decimal("0.10"),
        np.int64(3),
        Code("lambda x: x + 1"),
    ]
    return (rng.choice(values),)


def draw_index(rng):
    return (rng.randrange(5),)


test_generated_values = compare("describe", draw_value)
test_generated_indexes = compare("build", draw_index)
