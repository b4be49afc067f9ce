from math import log


def entropy(labels):
    result = 0
    for label in set(labels):
        p = labels.count(label) / len(labels)
        result -= p * log(p, 2)
    return result


def information_gain(groups):
    everything = []
    for group in groups:
        everything = everything + group
    gain = entropy(everything)
    for group in groups:
        if len(group) > 0:
            gain -= len(group) / len(everything) * entropy(group)
    print("gain is", gain)
    return gain


def gain_ratio(groups):
    which_group = []
    for number in range(len(groups)):
        which_group += [number] * len(groups[number])
    if len(set(which_group)) < 2:
        return 0
    return information_gain(groups) / entropy(which_group)


print(entropy(["demo", "code"]))
