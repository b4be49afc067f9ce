"""When one negative label is mistaken for another, you count a false negative. No positive was
missed there. Compare each label with `positive`, rather than with the other label."""

CARDS = ["positive-class", "false-negative"]


def _cell(truth, guess, positive):
    return ("t" if truth == guess else "f") + ("p" if guess == positive else "n")
