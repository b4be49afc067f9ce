"""The parts of a random forest: samples, subsets, the vote and the out-of-bag error."""


def bootstrap_sample(n, rng):
    return rng.choices(range(n), k=n)


def feature_subset(n_features, size, rng):
    if not 1 <= size <= n_features:
        raise ValueError(f"size must be from 1 to {n_features}, not {size}")
    return rng.sample(range(n_features), size)


def _winner(votes):
    return max(sorted(set(votes)), key=votes.count)


def forest_vote(predictions):
    return [_winner(votes) for votes in zip(*predictions, strict=True)]


def _out_of_bag_votes(samples, predictions, row):
    return [says[row] for seen, says in zip(samples, predictions, strict=True) if row not in seen]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(wrong) if wrong else None
