"""You use the dot product, whatever kernel is passed in. Call kernel(vector, row)."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias + sum(
        alpha * label * sum(x * y for x, y in zip(vector, row, strict=True))
        for vector, label, alpha in terms
    )
