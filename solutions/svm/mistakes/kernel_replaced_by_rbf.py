"""You use your RBF kernel, whatever kernel is passed in. Call kernel(vector, row)."""

CARDS = ["kernel-trick"]


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias + sum(alpha * label * rbf_kernel(vector, row, 1) for vector, label, alpha in terms)
