"""You return the last tree's answers. Count every tree's vote on a row before you choose."""

CARDS = ["forest-vote"]


def _winner(votes):
    return votes[-1]
