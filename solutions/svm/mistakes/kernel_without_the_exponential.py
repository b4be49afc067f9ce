"""You return the exponent. The kernel is e to that power."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return -gamma * math.dist(a, b) ** 2
