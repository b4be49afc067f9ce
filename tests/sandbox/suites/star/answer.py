import math

SIDES = 4


def diagonal(side):
    return side * math.sqrt(2)
