"""In a tied vote you choose the label that reached the top count first, as happens if you pick a
leader while counting, or drop far neighbours until the tie goes. With red, blue, blue, red that
gives blue, but red has the nearest member."""

CARDS = ["knn-ties", "knn-vote"]


def _winner(votes):
    so_far = [votes[: place + 1].count(label) for place, label in enumerate(votes)]
    return votes[so_far.index(max(so_far))]
