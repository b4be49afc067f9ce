"""You score a side by the sum of its squared shares, which is its purity. The Gini impurity is 1
minus that."""

CARDS = ["gini-split"]


def _gini(counts):
    return sum((count / counts.total()) ** 2 for count in counts.values())
