"""You pool the votes of all the rows and return one label. Hold a separate vote for each row, and
return a list."""

CARDS = ["forest-vote"]


def forest_vote(predictions):
    return _winner([label for says in predictions for label in says])
