"""You score attributes that have only one value, and make a leaf when one wins. Leave them out
before you choose."""

CARDS = ["hunt-stopping"]


def _best_attribute(rows, labels, measure):
    groups = [list(_by_value(rows, labels, index).values()) for index in range(len(rows[0]))]
    best = max(range(len(groups)), key=lambda index: measure(groups[index]))
    return best if len(groups[best]) > 1 else None
