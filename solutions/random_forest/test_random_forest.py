"""Random draws are judged by their properties, never against the reference's draw. Each bound is
so wide that a fair draw falls outside it less than once in a hundred million times."""

from itertools import combinations
from numbers import Integral
from random import Random

from random_forest import bootstrap_sample, feature_subset, forest_vote, out_of_bag_error

from grader.plugin import Code, compare, same


def is_spread_evenly(indices, limit):
    """Each quarter of the range holds about a quarter of the indices."""
    quarters = [4 * index // limit for index in indices]
    allowed = 6.5 * (len(indices) * 3 / 16) ** 0.5
    return all(abs(quarters.count(quarter) - len(indices) / 4) < allowed for quarter in range(4))


def find_index_defect(indices, count, limit):
    if not same(indices, list(indices)):
        return "not a list"
    if not all(isinstance(index, Integral) for index in indices):
        return "not integers"
    if len(indices) != count:
        return "too short" if len(indices) < count else "too long"
    return None if all(0 <= index < limit for index in indices) else "out of range"


def find_sample_defect(args, sample):
    n, _ = args
    if (defect := find_index_defect(sample, n, n)) or n < 40:
        return defect
    # The number of different rows has a mean of 0.632 n and a variance of 0.097 n.
    if abs(len(set(sample)) - 0.632 * n) >= 6.5 * (0.097 * n) ** 0.5:
        return "too few repeats" if len(set(sample)) > 0.632 * n else "too many repeats"
    return None if is_spread_evenly(sample, n) else "uneven"


def find_subset_defect(args, subset):
    n_features, size, _ = args
    if defect := find_index_defect(subset, size, n_features):
        return defect
    if len(set(subset)) != size:
        return "repeats"
    return None if size < 40 or is_spread_evenly(subset, n_features) else "uneven"


def is_a_bootstrap_sample(args, got, expected):
    return find_sample_defect(args, got) == find_sample_defect(args, expected)


def is_a_feature_subset(args, got, expected):
    return find_subset_defect(args, got) == find_subset_defect(args, expected)


def draws(function, *args):
    """Two draws from one generator, and one from another with the same seed."""
    rng = Random(5)
    return [sorted(function(*args, generator)) for generator in (rng, rng, Random(5))]


def test_samples_take_their_randomness_from_rng():
    first, second, first_again = draws(bootstrap_sample, 24)
    assert first == first_again != second


def test_subsets_take_their_randomness_from_rng():
    first, second, first_again = draws(feature_subset, 36, 14)
    assert first == first_again != second


def is_fair_to_the_ends(draw, n):
    """Rounding a random float halves their chances, which only many small draws can show.
    The two ends then get 1 / (n - 1) of the draws and not 2 / n. Draw until the odds are clear."""
    fair, rounded = 2 / n, 1 / (n - 1)
    rng, odds_of_fair, drawn = Random(5), 1, set()
    for _ in range(1500):
        for index in draw(rng):
            drawn.add(index)
            odds_of_fair *= fair / rounded if index in (0, n - 1) else (1 - fair) / (1 - rounded)
        if odds_of_fair <= 1e-8 or (odds_of_fair >= 1000 and len(drawn) >= n):
            break
    return odds_of_fair > 1e-8 and drawn == set(range(n))


def test_the_first_and_last_rows_are_as_likely_as_any():
    assert is_fair_to_the_ends(lambda rng: bootstrap_sample(8, rng), 8)


def test_the_first_and_last_features_are_as_likely_as_any():
    assert is_fair_to_the_ends(lambda rng: feature_subset(4, 1, rng), 4)


def test_early_features_are_as_likely_as_late_ones():
    """A shuffle that swaps with any place, and not only a later one, favours the early ones."""
    rng = Random(5)
    early = sum(feature < 300 for _ in range(4) for feature in feature_subset(600, 300, rng))
    assert abs(early - 600) < 75


def test_every_subset_comes_up():
    rng, unseen = Random(5), set(combinations(range(4), 2))
    for _ in range(130):
        unseen.discard(tuple(sorted(feature_subset(4, 2, rng))))
        if not unseen:
            break
    assert not unseen


def test_the_trees_vote_on_each_row():
    assert same(forest_vote([["a", "c"], ["b", "c"], ["b", "a"]]), ["b", "c"])


def test_the_smallest_label_wins_a_tied_vote():
    assert same(forest_vote([[10, 9], [9, 10], [9, 10], [10, 9], [1, 1]]), [9, 9])


def test_only_trees_that_never_saw_a_row_vote_on_it():
    samples = [[0, 0], [0, 0], [1, 1]]
    assert same(out_of_bag_error(samples, [["a", "b"], ["a", "b"], ["b", "b"]], ["a", "b"]), 0.5)
    assert same(out_of_bag_error(samples, [["b", "b"], ["b", "b"], ["a", "a"]], ["a", "b"]), 0.0)
    # A tie, in which a set gives 8 before 1.
    assert same(out_of_bag_error([[0, 0], [0, 0]], [[1, 8], [1, 1]], [1, 1]), 0.0)


def test_a_row_in_every_sample_is_left_out():
    assert same(out_of_bag_error([[0, 0, 1], [1, 0, 0]], [[0, 0, 1], [0, 0, 1]], [0, 0, 0]), 1.0)
    assert same(out_of_bag_error([[0, 0, 0]], [[0, 0, 1]], [0, 0, 0]), 0.5)


def test_no_error_can_be_given_when_no_row_is_out_of_bag():
    assert out_of_bag_error([[1, 0]], [[0, 0]], [1, 1]) is None
    assert 0 <= out_of_bag_error([[0, 0]], [[0, 0]], [1, 1]) <= 1


def some_rng(rng):
    return Code(f"random.Random({rng.randrange(100)})")


def a_sample_size(rng):
    return rng.choice([1, 1, 2, 2, 3, 3, 4, 5, 8, 60, 60, 300]), some_rng(rng)


def a_subset_size(rng):
    n_features = rng.choice([1, 2, 3, 3, 4, 5, 9, 200])
    size = 70 if n_features == 200 else rng.choice([rng.randint(1, n_features), n_features])
    return n_features, size, some_rng(rng)


def a_size_near_the_limits(rng):
    n_features = rng.randint(1, 4)
    return n_features, rng.choice([-1, 0, 0, 1, n_features + 1, n_features + 1]), some_rng(rng)


def some_predictions(rng, trees):
    classes = rng.choice([["a", "b"], ["a", "b", "c"], [0, 1], [9, 10, -2], [False, True]])
    rows = rng.choice([1, 2, 2, 3, 3, 4, 7])
    return [rng.choices(classes, k=rows) for _ in range(trees)]


def a_forest(rng):
    return (some_predictions(rng, rng.randint(1, 6)),)


def a_forest_and_its_samples(rng):
    if rng.random() < 0.25:  # A short input on which one row has many voters.
        labels, *predictions = (rng.choices([0, 1, 2], k=2) for _ in range(rng.randint(4, 6)))
        return [[0, 0] for _ in predictions], predictions, labels
    labels, *predictions = some_predictions(rng, 1 + rng.choice([1, 2, 2, 3, 4, 6, 9]))
    samples = [rng.choices(range(len(labels)), k=len(labels)) for _ in predictions]
    return samples, predictions, labels


test_samples_of_many_sizes = compare(
    "bootstrap_sample", a_sample_size, cases=20, judge=is_a_bootstrap_sample, weight=3
)
test_subsets_of_many_sizes = compare(
    "feature_subset", a_subset_size, cases=20, judge=is_a_feature_subset, weight=3
)
test_impossible_subsets = compare(
    "feature_subset", a_size_near_the_limits, cases=20, raises=ValueError, judge=is_a_feature_subset
)
test_votes_of_generated_forests = compare("forest_vote", a_forest, cases=20, weight=3)
test_errors_of_generated_forests = compare(
    "out_of_bag_error", a_forest_and_its_samples, cases=30, weight=3
)
