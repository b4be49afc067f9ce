"""You compare each support vector with itself. The kernel must compare it with `row`."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias + sum(alpha * label * kernel(vector, vector) for vector, label, alpha in terms)
