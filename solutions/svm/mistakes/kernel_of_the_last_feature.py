"""Only the last feature counts in your distance. Add each squared difference to a running total."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma * (a[-1] - b[-1]) ** 2)
