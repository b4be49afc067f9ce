"""Your kernel ignores gamma. It multiplies the squared distance, and sets how fast likeness
fades."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-(math.dist(a, b) ** 2))
