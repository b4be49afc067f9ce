"""In a tied vote you take whichever label a set gives first, and a set has no order to rely on.
Take the smallest of the tied labels."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(set(votes), key=votes.count)
