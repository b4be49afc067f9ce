"""You count a class afresh each time that it comes back later in the list. Equal labels belong
together wherever they lie; itertools.groupby joins only neighbours."""

from itertools import groupby

CARDS = ["gini-formula"]


def _counts(labels):
    return [len(list(run)) for _, run in groupby(labels)]
