"""Every support vector pushes your score the same way. Multiply each term by its label."""

CARDS = ["kernel-trick", "support-vector"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias + sum(alpha * kernel(vector, row) for vector, _, alpha in terms)
