"""You look for 0 as the negative label, so an error that involves another label ends up as a true
negative. Every label other than `positive` is negative."""

CARDS = ["positive-class", "confusion-matrix"]


def _cell(truth, guess, positive):
    cells = {(0, positive): "fp", (positive, 0): "fn", (positive, positive): "tp"}
    return cells.get((truth, guess), "tn")
