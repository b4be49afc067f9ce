"""Your loop over the rows runs to the number of trees. len(predictions) counts the trees, and
len(predictions[0]) the rows."""

CARDS = ["forest-vote"]


def forest_vote(predictions):
    return [_winner([says[row] for says in predictions]) for row in range(len(predictions))]
