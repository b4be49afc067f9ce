"""You find the most common label within each tree's list. The vote is across the trees, and there
is one for each row."""

CARDS = ["forest-vote"]


def forest_vote(predictions):
    return [_winner(votes) for votes in predictions]
