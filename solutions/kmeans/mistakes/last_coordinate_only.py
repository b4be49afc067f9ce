"""Only the last coordinate counts in your distance. Add each squared difference to a running
total."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return (a[-1] - b[-1]) ** 2
