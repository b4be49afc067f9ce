"""You take the label with the fewest votes. The one with the most wins."""

CARDS = ["forest-vote"]


def _winner(votes):
    return min(sorted(set(votes)), key=votes.count)
