"""You return the first tree's answers. Every tree has one vote on each row."""

CARDS = ["forest-vote"]


def _winner(votes):
    return votes[0]
