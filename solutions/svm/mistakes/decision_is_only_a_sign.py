"""You return the class. The stub asks for the score itself."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    score = bias + sum(alpha * label * kernel(vector, row) for vector, label, alpha in terms)
    return 1 if score >= 0 else -1
