"""When one negative label is mistaken for another, you count a false positive. Nothing was called
positive there. Compare each label with `positive`, rather than with the other label."""

CARDS = ["positive-class", "false-positive"]


def _cell(truth, guess, positive):
    if truth == guess:
        return "tp" if truth == positive else "tn"
    return "fn" if truth == positive else "fp"
