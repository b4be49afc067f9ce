"""Your gamma is not multiplied by the squared distance inside the power. The whole product is the
exponent, so it needs brackets."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma) * math.dist(a, b) ** 2
