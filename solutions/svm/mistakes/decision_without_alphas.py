"""Every support vector has the same strength in your score. Multiply each term by its alpha."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias + sum(label * kernel(vector, row) for vector, label, _ in terms)
