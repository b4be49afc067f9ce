"""Your score leaves out the bias. Add it once to the sum."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return sum(alpha * label * kernel(vector, row) for vector, label, alpha in terms)
