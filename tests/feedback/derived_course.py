"""A course whose suites use no `compare()`, with one exercise for each kind of suite."""

from helpers import create_exercise_files, write_files

REFERENCES = {
    "lookup": """
def find(items, item):
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == item:
            return middle
        low, high = (middle + 1, high) if items[middle] < item else (low, middle - 1)
    return -1

def dot(left, right):
    return sum(a * b for a, b in zip(left, right))

def longest(words):
    return max(words, key=len)

def unique(items):
    return list(dict.fromkeys(items))

def is_even(number):
    return number % 2 == 0

def root(number):
    if number < 0:
        raise ValueError("negative")
    return number ** 0.5

def scale(numbers, factor=1):
    return [number * factor for number in numbers]

def initials(name):
    return "".join(word[0] for word in name.split())

def price(item):
    return dict(line.split() for line in open("prices.txt"))[item]

def roll(sides):
    import random
    return random.randint(1, sides)
""",
    "bank": """
class Account:
    def __init__(self, balance=0):
        self.balance = balance
        self.history = []

    def deposit(self, amount):
        self.balance += amount
        self.history.append(amount)

    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("insufficient funds")
        self.balance -= amount
        self.history.append(-amount)

    def last(self):
        return self.history[-1] if self.history else None

    def __len__(self):
        return len(self.history)
""",
}
SECRET_NAME = "Wilhelmina Quartz Oddfellow Zebedee"
SUITES = {
    "lookup": f"""
import pytest
from lookup import dot, find, initials, is_even, longest, price, roll, root, scale, unique

@pytest.mark.parametrize("items, item, expected", [
    ([2, 5, 9, 14, 20, 27], 2, 0), ([1, 3, 8, 13, 21], 21, 4), ([4, 6, 11, 17, 30, 31, 40], 17, 3),
])
def test_find(items, item, expected):
    assert find(items, item) == expected

def test_dot():
    assert dot([1, 2, 3, 4], [4, 5, 6, 7]) == 60
    result = dot([7, 1, 9], [2, 8, 3])
    assert result == 49, f"got {{result}}"

def test_longest():
    assert longest(["a", "ccc", "bb"]) == "ccc"
    assert longest(["dddd", "e", "ff", "gg"]) == "dddd"

def test_unique():
    assert sorted(unique([3, 1, 3, 2])) == [1, 2, 3]

def test_is_even():
    assert is_even(10)
    assert not is_even(7)

def test_root():
    assert root(2) == pytest.approx(1.414, abs=1e-3)
    assert root(81) == pytest.approx(9, abs=1e-3)
    with pytest.raises(ValueError):
        root(-4)

def test_scale():
    assert scale([1, 2, 3], factor=2) == [2, 4, 6]
    assert scale([5, 4], factor=3) == [15, 12]

def test_initials():
    assert initials("{SECRET_NAME}") == "WQOZ"
    assert initials("Bartholomew Xavier Underhill") == "BXU"

def test_price():
    assert price("tea") == "31337"

def test_roll():
    assert roll(1) == 1
    roll(10**9)

def test_together():
    import lookup
    find([2, 5, 9, 14, 20, 27], 2)
    dot([7, 1, 9], [2, 8, 3])
    longest(["a", "ccc", "bb"])
    assert not hasattr(lookup, "FAILS")

def test_together_too():
    import lookup
    unique([3, 1, 3, 2])
    is_even(10)
    root(2)
    scale([5, 4], factor=3)
    assert not hasattr(lookup, "FAILS")
""",
    "bank": """
import unittest
from bank import Account

class AccountTest(unittest.TestCase):
    def setUp(self):
        self.account = Account(10)

    def test_deposit(self):
        self.account.deposit(5)
        self.account.deposit(2)
        self.assertEqual(self.account.balance, 17)
        self.assertEqual(len(self.account), 2)

    def test_withdraw(self):
        self.account.withdraw(4)
        self.account.withdraw(6)
        self.assertEqual(self.account.last(), -6)
        self.assertEqual(len(self.account), 2)

    def test_overdraft(self):
        with self.assertRaises(ValueError):
            self.account.withdraw(11)

    def test_other(self):
        import bank
        self.assertFalse(hasattr(bank, "FAILS"))
""",
}
PUBLIC_CHECKS = """
from lookup import dot, unique

def test_dot():
    assert dot([50, 60], [70, 80]) == 8300

def test_unique():
    assert unique([7, 8, 7]) == [7, 8]
"""
DOT_MISTAKE = '''"""Multiply the two items of each pair."""

def dot(left, right):
    return sum(left) + sum(right)
'''


def write_course(root):
    files = {
        "solutions/lookup/prices.txt": "tea 31337\n",
        "solutions/lookup/mistakes/adds.py": DOT_MISTAKE,
        "exercises/checks/test_lookup.py": PUBLIC_CHECKS,
    }
    for name, reference in REFERENCES.items():
        files |= create_exercise_files(name, reference, SUITES[name])
    return write_files(root, files)
