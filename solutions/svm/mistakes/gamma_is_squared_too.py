"""You square gamma along with the distance. Only the distance is squared."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-((gamma * math.dist(a, b)) ** 2))
