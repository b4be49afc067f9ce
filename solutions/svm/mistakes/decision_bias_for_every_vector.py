"""You add the bias once for each support vector. Add it once to the whole sum."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias * len(vectors) + sum(
        alpha * label * kernel(vector, row) for vector, label, alpha in terms
    )
