"""Each function gets ready-made lists, so that a mistake in one does not fail the others."""

from attribute_lists import best_threshold, make_lists, running_counts, split_lists

from grader.plugin import Code, compare, same

HOURS = [4, 5, 5, 6, 7, 7, 8, 8, 9, 10]
SLEEP = list(zip(HOURS, "nnnnynyyyy", range(10), strict=True))
DEEP_NODE = [[(1, "b", 9), (2, "a", 4), (3, "a", 6)], [(0, "a", 6), (5, "b", 9), (5, "a", 4)]]

# An attribute list that counts each read of an entry, and each hash or comparison of a label.
# One scan needs a few dozen operations per entry, and a scan for each threshold 750 or more.
COUNTED_LIST_SOURCE = """
ENTRY_COUNT, MAX_OPERATIONS_PER_ENTRY, operation_count = 1500, 200, 0

class TooManyScansError(Exception):
    pass

def count_calls(method):
    def call(*args):
        global operation_count
        operation_count += 1
        if operation_count > ENTRY_COUNT * MAX_OPERATIONS_PER_ENTRY:
            raise TooManyScansError
        return method(*args)
    return call

class Entry(tuple):
    __iter__, __getitem__ = count_calls(tuple.__iter__), count_calls(tuple.__getitem__)

class Label(str):
    __eq__, __hash__ = count_calls(str.__eq__), count_calls(str.__hash__)

entries = [Entry((n, {label_type}("ab"[n >= 400]), n)) for n in range(ENTRY_COUNT)]
"""


def without_zeros(pairs):
    return [(value, {y: n for y, n in counts.items() if n}) for value, counts in pairs]


def counts_agree(args, got, expected):
    return same(got, list(got)) and same(without_zeros(got), without_zeros(expected))


def size_times_gini(labels):
    return len(labels) - sum(labels.count(label) ** 2 for label in set(labels)) / len(labels)


def get_outcome(entries, answer):
    """The score that the answer reports, and whether its partition has that score."""
    if answer is None:
        return "no threshold"
    threshold, score = answer
    below = [label for value, label, _ in entries if value < threshold]
    rest = [label for value, label, _ in entries if value >= threshold]
    if not below or not rest:
        return "an empty side", score
    return score, same(score, (size_times_gini(below) + size_times_gini(rest)) / len(entries))


def is_a_best_threshold(args, got, expected):
    return same(get_outcome(*args, got), get_outcome(*args, expected))


def test_each_list_is_sorted_by_its_own_attribute():
    lists = make_lists([(3, -1), (1, 10), (2, 9)], [0, 1, 0])
    assert same(lists, [[(1, 1, 1), (2, 0, 2), (3, 0, 0)], [(-1, 0, 0), (9, 0, 2), (10, 1, 1)]])


def test_equal_values_keep_the_order_of_their_rows():
    """NumPy's default sort happens to be stable on short arrays."""
    labels = list("cba" * 8)
    expected = [(row % 2, labels[row], row) for row in [*range(0, 24, 2), *range(1, 24, 2)]]
    assert same(make_lists([(row % 2,) for row in range(24)], labels), [expected])


def test_running_counts_of_the_sleep_data():
    expected = [(5, {"n": 1}), (6, {"n": 3}), (7, {"n": 4}), (8, {"n": 5, "y": 1})]
    assert counts_agree((), running_counts(SLEEP[:8]), expected)


def test_no_counts_without_two_different_values():
    assert same(running_counts(SLEEP[4:6]), [])
    assert same(running_counts([]), [])
    assert running_counts(SLEEP[:2])[0][1]["n"] > 0


def test_best_threshold_of_the_sleep_data():
    assert is_a_best_threshold((SLEEP,), best_threshold(SLEEP), (7, 1 / 6))


def test_the_measure_is_gini():
    """Entropy would cut these labels after eight entries, and a count of errors after five."""
    entries = [(value, label, value) for value, label in enumerate("abcbbccbcaac")]
    assert is_a_best_threshold((entries,), best_threshold(entries), (9, 5 / 9))


def test_a_threshold_parts_close_values_but_not_equal_ones():
    entries = [(1e-7, 0, 0), (1e-7, 1, 1), (2e-7, 1, 2), (2e-7, 0, 3)]
    assert is_a_best_threshold((entries,), best_threshold(entries), (2e-7, 0.5))


def test_no_threshold_without_two_different_values():
    assert best_threshold(SLEEP[4:6]) is None
    assert best_threshold([]) is None
    assert same(best_threshold(SLEEP[3:5])[1], 0.0)


def test_splitting_follows_row_numbers_and_keeps_the_order():
    left = [[(1, "b", 9), (2, "a", 4)], [(5, "b", 9), (5, "a", 4)]]
    assert same(split_lists(DEEP_NODE, 0, 3), (left, [[(3, "a", 6)], [(0, "a", 6)]]))


def test_a_side_may_get_no_rows():
    assert same(split_lists(DEEP_NODE, 1, 0), ([[], []], DEEP_NODE))


def some_labels(rng):
    classes = rng.choice([["a", "b"], ["a", "b", "c"], [0, 1], [5, -1, 0, 2], [False, True]])
    return rng.choices(classes, k=rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 7, 10, 16]))


def some_column(rng, count):
    return rng.choices(rng.choice([range(3), range(12), [-3, -0.5, 0, 0.25, 0.5, 2]]), k=count)


def some_lists(rng, width):
    labels = some_labels(rng)
    numbers = rng.sample(range(len(labels) + 3), len(labels))
    return [
        sorted(zip(some_column(rng, len(labels)), labels, numbers, strict=True), key=lambda e: e[0])
        for _ in range(width)
    ]


def a_table(rng):
    labels = some_labels(rng)
    columns = [some_column(rng, len(labels)) for _ in range(rng.randint(1, 3))]
    return list(zip(*columns, strict=True)), labels


def one_list(rng):
    return ([],) if rng.random() < 0.04 else tuple(some_lists(rng, 1))


def lists_and_a_question(rng):
    lists = some_lists(rng, rng.choice([1, 2, 2, 3]))
    attribute = rng.randrange(len(lists))
    return lists, attribute, rng.choice(lists[attribute])[0] + rng.choice([0, 0, 0.5])


def create_counted_list(label_type):
    source = COUNTED_LIST_SOURCE.format(label_type=label_type)
    return Code(f"(lambda scope: exec({source!r}, scope) or scope['entries'])({{}})")


def a_list_with_counted_entries(rng):
    """The labels are plain strings, since the result holds them."""
    return (create_counted_list("str"),)


def a_list_with_counted_labels(rng):
    return (create_counted_list("Label"),)


def is_the_pure_split(args, got, expected):
    threshold, score = got
    return 399 < threshold <= 400 and same(score, 0.0)


test_counts_take_one_scan = compare(
    "running_counts", a_list_with_counted_entries, cases=1, judge=counts_agree
)
test_thresholds_take_one_scan = compare(
    "best_threshold", a_list_with_counted_labels, cases=1, judge=is_the_pure_split, weight=2
)
test_lists_of_generated_tables = compare("make_lists", a_table, cases=12, weight=2)
test_counts_of_generated_lists = compare(
    "running_counts", one_list, cases=20, judge=counts_agree, weight=3
)
test_thresholds_of_generated_lists = compare(
    "best_threshold", one_list, cases=30, judge=is_a_best_threshold, weight=3
)
test_splitting_generated_lists = compare("split_lists", lists_and_a_question, cases=15, weight=3)
