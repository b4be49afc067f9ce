"""You return how many votes the winner got. Return its label."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(map(votes.count, votes))
