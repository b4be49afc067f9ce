"""You compare tied labels as text, where '10' comes before '9'. Compare the labels themselves."""

CARDS = ["forest-vote"]


def _winner(votes):
    return max(sorted(set(votes), key=str), key=votes.count)
