"""The votes on one row still count on the next. Start a new count for each row."""

CARDS = ["forest-vote", "shared-state"]


def forest_vote(predictions):
    votes, answers = [], []
    for row_votes in zip(*predictions, strict=True):
        votes += row_votes
        answers.append(_winner(votes))
    return answers
