"""You let a label win only when it has more than half of the votes. With three classes or more, the
most common label may have fewer."""

CARDS = ["knn-vote"]


def _winner(votes):
    return next((label for label in votes if 2 * votes.count(label) > len(votes)), votes[0])
