"""You use the logarithm to base 10. Entropy in bits needs base 2, so that an even mix of two
classes gives 1."""

CARDS = ["entropy-formula"]


def _bits(sizes):
    total = sum(sizes)
    return math.fsum(size / total * math.log10(total / size) for size in sizes if size)
