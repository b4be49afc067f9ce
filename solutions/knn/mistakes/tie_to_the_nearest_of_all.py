"""In a tied vote you take the label of the very nearest point, even when that label is not one of
those tied for the most votes."""

CARDS = ["knn-ties", "knn-vote"]


def _winner(votes):
    counts = sorted(map(votes.count, set(votes)))
    return votes[0] if counts.count(counts[-1]) > 1 else max(votes, key=votes.count)
