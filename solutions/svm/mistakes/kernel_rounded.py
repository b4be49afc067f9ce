"""You round the kernel's value. Return every digit: later steps compare these numbers, and rounding
makes different ones equal."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return round(math.exp(-gamma * math.dist(a, b) ** 2), 3)
