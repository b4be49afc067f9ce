"""You compare tied labels as text, where '10' comes before '2'. Compare the labels themselves."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    return max(sorted(counts, key=str), key=counts.get)
