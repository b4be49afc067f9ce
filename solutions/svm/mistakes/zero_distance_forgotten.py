"""A distance of 0 is replaced by a later, larger one. 0 counts as false in an `if`, so test for no
margin yet with `is None`."""

CARDS = ["svm-margin"]


def margin(rows, labels, weights, bias):
    smallest = None
    for distance in _distances(rows, labels, weights, bias):
        if not smallest or distance < smallest:
            smallest = distance
    return smallest
