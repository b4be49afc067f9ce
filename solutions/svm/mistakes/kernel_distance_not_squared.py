"""Your RBF kernel uses the plain distance. It needs the squared one."""

CARDS = ["kernel-trick"]


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma * math.dist(a, b))
