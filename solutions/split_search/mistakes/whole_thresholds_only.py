"""Your thresholds go in fixed steps, such as whole numbers, so values that lie close together are
never parted. Use the values in the data, or the midpoints between them."""

import math

CARDS = ["split-threshold"]


def _thresholds(values):
    return [t for t in sorted(set(map(math.floor, values))) if t > min(values)]
