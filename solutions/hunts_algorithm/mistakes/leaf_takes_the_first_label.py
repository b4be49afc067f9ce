"""When no attribute is usable, you take the first row's label. The rows may still disagree, so the
leaf must hold the most common one."""

CARDS = ["majority-leaf", "hunt-stopping"]


def _majority(labels):
    return labels[0]
