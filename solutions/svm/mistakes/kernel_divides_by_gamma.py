"""You divide the squared distance by gamma. Multiply by it."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-(math.dist(a, b) ** 2) / gamma)
