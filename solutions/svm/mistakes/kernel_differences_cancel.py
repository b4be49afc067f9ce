"""You add the differences and then square, so they can cancel. Square each difference first."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma * (sum(a) - sum(b)) ** 2)
