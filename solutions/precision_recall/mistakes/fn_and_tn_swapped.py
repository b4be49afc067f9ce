"""Your false negatives and true negatives have changed places. A false negative is a real positive
that the classifier missed."""

CARDS = ["false-negative", "confusion-matrix"]


def _cell(truth, guess, positive):
    if truth == positive:
        return "tp" if guess == positive else "tn"
    return "fp" if guess == positive else "fn"
