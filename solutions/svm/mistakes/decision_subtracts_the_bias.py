"""You subtract the bias. In this exercise it is added."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return -bias + sum(alpha * label * kernel(vector, row) for vector, label, alpha in terms)
