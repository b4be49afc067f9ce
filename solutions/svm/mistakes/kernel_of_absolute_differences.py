"""You add up the sizes of the differences. Square each one."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma * sum(abs(x - y) for x, y in zip(a, b, strict=True)))
