"""You add up -log2(p) for each class. Each of those must first be multiplied by the share p
itself."""

CARDS = ["entropy-formula"]


def _bits(sizes):
    total = sum(sizes)
    return math.fsum(math.log2(total / size) for size in sizes if size)
