"""A tied vote goes to whichever label comes first in a set, and a set does not keep the order of
your neighbours. Go through the labels from nearest to farthest."""

CARDS = ["knn-ties", "knn-vote"]


def _winner(votes):
    return max(set(votes), key=votes.count)
