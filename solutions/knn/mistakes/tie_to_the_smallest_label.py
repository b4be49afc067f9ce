"""In a tied vote you choose the label that sorts first, as np.unique and sorted would. The rule is
about which tied label has the nearest member."""

CARDS = ["knn-ties", "knn-vote"]


def _winner(votes):
    return max(sorted(votes), key=votes.count)
