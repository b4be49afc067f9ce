"""You return the winning label together with its number of votes. The stub asks for the label
alone."""

CARDS = ["knn-vote"]


def _winner(votes):
    label = max(votes, key=votes.count)
    return label, votes.count(label)
