"""You take the largest label, however few voted for it. max() of a dict compares its keys: compare
the counts instead."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(votes)
