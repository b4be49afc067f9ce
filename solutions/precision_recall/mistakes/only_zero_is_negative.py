"""You count a label as negative only when it is 0, so some examples fall into no cell. Every label
other than `positive` is negative."""

CARDS = ["positive-class", "confusion-matrix"]


def _cell(truth, guess, positive):
    cells = {(0, 0): "tn", (positive, 0): "fn", (0, positive): "fp", (positive, positive): "tp"}
    return cells.get((truth, guess))
