"""In a tied vote you take the largest label. The smallest of the tied labels must win."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(sorted(set(votes), reverse=True), key=votes.count)
