"""Midpoints, the last of the best stumps, and residuals that are updated as it goes."""


def boosted_predict(start, stumps, learning_rate, row):
    for stump in stumps:
        start += learning_rate * stump[2 if row[stump[0]] < stump[1] else 3]
    return start


def residuals(rows, targets, start, stumps, learning_rate):
    left_over = []
    for i in range(len(rows)):
        left_over.append(targets[i] - boosted_predict(start, stumps, learning_rate, rows[i]))
    return left_over


def fit_stump(rows, targets):
    n, best, lowest = len(rows), None, float("inf")
    for f in range(len(rows[0])):
        pairs = sorted((rows[i][f], targets[i]) for i in range(n))
        below = 0
        for i in range(1, n):
            below += pairs[i - 1][1]
            if pairs[i][0] > pairs[i - 1][0]:
                left, right = below / i, (sum(targets) - below) / (n - i)
                error = sum(t * t for t in targets) - i * left**2 - (n - i) * right**2
                if error <= lowest:
                    lowest, best = error, [f, (pairs[i - 1][0] + pairs[i][0]) / 2, left, right]
    return best


def boost(rows, targets, rounds, learning_rate):
    start = sum(targets) / len(targets)
    left_over = [target - start for target in targets]
    stumps = []
    while len(stumps) < rounds and (stump := fit_stump(rows, left_over)):
        print("round", len(stumps), stump)
        stumps.append(stump)
        left_over = residuals(rows, left_over, 0, [stump], learning_rate)
    return [start, stumps]
