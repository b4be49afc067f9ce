"""You start with one weight for each row. There is one for each feature, so take the length of a
row."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows], 0.0
    for _ in range(steps):
        kept = [row[: len(weights)] for row in rows]
        width = len(kept[0])
        moved, bias = gradient_step(kept, labels, weights[:width], bias, learning_rate)
        weights = moved + [weights[j] * rows[0][j] for j in range(width, len(weights))]
    return weights, bias
