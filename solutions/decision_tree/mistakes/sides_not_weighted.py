"""The search behind your CART tree adds the two sides' impurities as they are. Each must be
weighted by its number of rows."""

CARDS = ["gini-split", "cart"]


def _size_times_gini(labels):
    return 1 - sum(count**2 for count in Counter(labels).values()) / len(labels) ** 2
