"""You return the last question that you tried. When you find a better one, do you remember its
score too?"""

CARDS = ["best-split"]


def _lowest(splits):
    return [None, *splits][-1]
