"""You check the weights with assert, which raises AssertionError. The stub asks for ValueError."""

CARDS = ["input-checks"]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    assert length != 0
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]
