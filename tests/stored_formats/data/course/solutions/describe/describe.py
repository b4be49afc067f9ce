from collections import Counter
from datetime import date, timedelta

import numpy as np


def build(index):
    values = [2**70, Counter("aa"), date(2025, 3, 3), timedelta(hours=1), np.array([[1.5, 2.5]])]
    return values[index]


def describe(value):
    if callable(value):
        value = value(2)
    return f"{type(value).__name__}: {value}"
