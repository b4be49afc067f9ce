"""Your prediction sends a value that equals the threshold to the left. The question is row[feature]
< threshold, so it goes right."""

CARDS = ["split-threshold", "regression-stump"]


def boosted_predict(start, stumps, learning_rate, row):
    return start + learning_rate * sum(
        left if row[f] <= t else right for f, t, left, right in stumps
    )
