"""You return the label that sorts last, whatever the votes. max of a dictionary compares its keys,
unless you tell it to compare something else."""

CARDS = ["knn-vote"]


def _winner(votes):
    return max(votes)
