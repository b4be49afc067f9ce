"""Your entropy is negative. The logarithm of a share is never above 0, which is why the formula has
a minus sign."""

CARDS = ["entropy-formula"]


def _bits(sizes):
    total = sum(sizes)
    return math.fsum(size / total * math.log2(size / total) for size in sizes if size)
