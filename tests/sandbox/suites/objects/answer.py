"""Classes of many kinds."""

import abc
import collections.abc
import contextlib
import dataclasses
import enum
import functools
from typing import NamedTuple


class Overdrawn(ValueError):
    def __init__(self, short):
        super().__init__(short)
        self.short = short

    def __str__(self):
        return f"short by {self.short}"


class Account:
    """Holds money."""

    opened = 0

    def __init__(self, history=None):
        self.history = [] if history is None else history
        self.closed = False
        Account.opened += 1

    @property
    def balance(self):
        return sum(self.history)

    def withdraw(self, amount: int, note: str = "") -> None:
        if amount > self.balance:
            raise Overdrawn(amount - self.balance)
        self.history.append(-amount)

    @classmethod
    def holding(cls, amount):
        return cls([amount])

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.closed = True
        return kind is KeyError


class Savings(Account):
    pass


@functools.total_ordering
@dataclasses.dataclass(frozen=True)
class Vector:
    x: float
    y: float = 0

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __abs__(self):
        return (self.x**2 + self.y**2) ** 0.5

    def __lt__(self, other):
        return abs(self) < abs(other)


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Tally(NamedTuple):
    word: str
    count: int


class Stack(list):
    def peek(self):
        return self[-1]

    def push(self, item):
        self.append(item)


class Ring(collections.abc.Sequence):
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return "abc"[index]


class Shape(abc.ABC):
    def __init__(self, name):
        self.name = name

    @abc.abstractmethod
    def area(self): ...

    def describe(self):
        return f"{self.name} of {self.area()}"


def running_total():
    """Yields the sum so far."""
    total = 0
    while True:
        total += yield total


@contextlib.contextmanager
def bracket(log):
    log.append("in")
    yield "inside"
    log.append("out")


def adder(amount):
    return lambda value: value + amount


@functools.cache
def cached(number):
    return number


def by_vector():
    return {Vector(1): "one", Colour.RED: "red"}
