"""You always return the label of the single nearest point, so k makes no difference. All k
neighbours have a vote."""

CARDS = ["knn-vote", "knn-choosing-k"]


def _winner(votes):
    return votes[0]
