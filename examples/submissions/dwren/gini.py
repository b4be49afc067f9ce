def gini(labels):
    counts = {}
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    chance = 0.0
    for count in counts.values():
        chance += count * (len(labels) - count) / len(labels) ** 2
    return chance


def weighted_gini(groups):
    everything = [label for group in groups for label in group]
    if everything == []:
        return 0.0
    return sum([gini(g) * len(g) / len(everything) for g in groups])


words = input("Type some labels: ").split()
print("Gini:", gini(words))
