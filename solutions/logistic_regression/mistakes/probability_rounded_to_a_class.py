"""You round the probability, which ignores the threshold and sends 0.5 to 0. Compare it with
`threshold`."""

CARDS = ["threshold-tradeoff"]


def predict(weights, bias, row, threshold=0.5):
    return round(probability(weights, bias, row))
