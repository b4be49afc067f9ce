"""You give the impurity of all the labels together, which is the same however they are split.
Measure each group by itself."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    return gini([label for group in groups for label in group])
