"""In a tied vote you let a label that is met later replace an earlier one. Look for a >=, or for
the last item of a sorted list."""

CARDS = ["knn-ties", "knn-vote"]


def _winner(votes):
    return max(reversed(dict.fromkeys(votes)), key=votes.count)
