"""Plain values."""

import collections
import json
import random

import numpy as np

LIMIT = 3
REGISTRY = {}
WON = "you have won"


def echo(value):
    return value


def rebuilt(value):
    import copy

    return copy.deepcopy(value)


def append(items, item):
    items.append(item)


def double_rows(grid):
    for row in grid:
        row *= 2
    return grid


def scale(array):
    array *= 2
    return array.mean()


def tally(words):
    counts = collections.defaultdict(int)
    for word in words:
        counts[word] += 1
    return counts


def registered():
    return sorted(REGISTRY)


def outcome():
    return WON


def roll():
    return random.random(), np.random.rand()


def parse(text):
    return json.loads(text)


def read(path):
    try:
        with open(path, encoding="utf-8") as file:
            return file.read()
    except OSError as error:
        raise ValueError("unreadable") from error


def leave():
    raise SystemExit(3)
