"""You return the label as a string, even when it is a number or a boolean. Return it as it was
given."""

CARDS = ["knn-vote"]


def _winner(votes):
    return str(max(votes, key=votes.count))
