"""In a tied vote you choose the label that sorts last, as max does with (count, label) pairs. The
rule is about which tied label has the nearest member."""

CARDS = ["knn-ties", "knn-vote"]


def _winner(votes):
    return max((votes.count(label), label) for label in votes)[1]
