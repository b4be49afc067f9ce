"""You square a distance that is already squared. The sum of the squared differences is the squared
distance."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma * math.dist(a, b) ** 4)
