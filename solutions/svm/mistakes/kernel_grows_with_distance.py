"""Your kernel grows with the distance. The power needs its minus sign, so that far rows are less
alike."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(gamma * math.dist(a, b) ** 2)
