"""You take the smallest label, however few voted for it. The count decides first, and the smallest
label only settles a tie."""

CARDS = ["forest-vote"]


def _winner(votes):
    return min(votes)
