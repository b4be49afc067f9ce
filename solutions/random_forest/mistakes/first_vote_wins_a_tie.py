"""In a tied vote you take the label that was voted for first. The smallest of the tied labels must
win."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(votes, key=votes.count)
