"""Only the tests of cart_tree depend on the student's own search for a split."""

from decision_tree import cart_tree, feature_importance, grow_tree, majority_label, predict

from grader.plugin import Code, compare, same, weight

SLEEP = [(4,), (5,), (5,), (6,), (7,), (7,), (8,), (8,), (9,), (10,)]
ALERT = ["no", "no", "no", "no", "yes", "no", "yes", "yes", "yes", "yes"]
CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
BARELY_APART = [(7, 7, 7, 7, 1e-7), (7, 7, 7, 7, 2e-7)]
TWO_QUESTIONS = (0, 7, "no", (0, 8, "no", "yes"))

# These are shown to students in examples, so none of them is a Gini split.
OFF_THE_TOP = Code("lambda r, y: (0, max(r)[0], 0) if min(r)[0] < max(r)[0] else None")
AT_THE_MEDIAN = Code(
    "lambda r, y: next(((f, v[len(v) // 2], 0.5) for f in reversed(range(len(r[0])))"
    " if len(v := sorted({x[f] for x in r})) > 1), None)"
)
EXTRA_CLASSES = Code("lambda y: len(set(y)) - 1")


def gini(labels):
    return 1 - sum(labels.count(label) ** 2 for label in set(labels)) / len(labels) ** 2


def divide(table, feature, threshold):
    """`table` is a list of (row, label)."""
    left = [item for item in table if item[0][feature] < threshold]
    return left, [item for item in table if item[0][feature] >= threshold]


def cost(sides):
    return sum(len(side) * gini([label for _, label in side]) for side in sides)


def find_defect(tree, table, depth):
    """None for a CART tree, and otherwise its first defect, whatever thresholds it chose."""
    rows, labels = zip(*table, strict=True)
    is_leaf = isinstance(tree, str) or not hasattr(tree, "__len__") or getattr(tree, "ndim", 1) == 0
    if depth == 0 or len(set(labels)) == 1 or len(set(rows)) == 1:
        if same(tree, max(sorted(set(labels)), key=labels.count)):
            return None
        return ("not the majority", tree) if is_leaf else ("an extra question", depth == 0)
    if is_leaf:
        return "a missing question", depth
    feature, threshold, left, right = tree
    sides = divide(table, feature, threshold)
    if feature < 0 or not all(sides):
        return "an empty side"
    questions = {question for row in rows for question in enumerate(row)}
    rivals = filter(all, (divide(table, *question) for question in questions))
    if not same(cost(sides), min(map(cost, rivals))):
        return "not the lowest Gini", cost(sides)
    return find_defect(left, sides[0], depth - 1) or find_defect(right, sides[1], depth - 1)


def is_a_cart_tree(args, tree):
    rows, labels, depth = args
    return find_defect(tree, list(zip(rows, labels, strict=True)), depth) is None


def is_an_equally_good_tree(args, got, expected):
    rows, labels, depth = args
    table = list(zip(rows, labels, strict=True))
    return same(find_defect(got, table, depth), find_defect(expected, table, depth))


def seven_then_eight(rows, labels):
    return {10: (0, 7, 1 / 6), 6: (0, 8, 1 / 6)}.get(len(rows))


def test_the_majority_and_its_ties():
    assert same(majority_label(["b", "c", "c"]), "c")
    assert same(majority_label([10, 9, 10, 9, 1]), 9)


def test_a_value_at_the_threshold_goes_right():
    assert same(predict(TWO_QUESTIONS, (8,)), "yes")
    assert same(predict(TWO_QUESTIONS, (7.5,)), "no")


def test_a_tree_may_be_one_leaf():
    assert same(predict("four", (1,)), "four")
    assert same(predict(0, (1,)), 0)
    assert same(predict((0, 5, 0, 1), (1,)), 0)


def test_growth_stops_at_the_depth_limit():
    assert same(grow_tree(SLEEP, ALERT, 0, seven_then_eight), "no")
    assert same(grow_tree(SLEEP, ALERT, 1, seven_then_eight), (0, 7, "no", "yes"))


def test_growth_stops_where_there_is_no_question():
    assert same(grow_tree(SLEEP, ALERT, 9, seven_then_eight), TWO_QUESTIONS)


def test_a_leaf_may_be_zero():
    rows = [(1,), (2,), (3,)]
    assert same(grow_tree(rows, [0, 1, 1], 1, lambda rows, labels: (0, 2, 0.0)), (0, 2, 0, 1))


def test_find_split_sees_the_labels_of_its_own_rows():
    def below_the_last_b(rows, labels):
        if len(set(labels)) == 1:  # An answer may ask before it sees that the node is a leaf.
            return None
        return (0, max(row[0] for row, y in zip(rows, labels, strict=True) if y == "b"), 0.0)

    tree = grow_tree([(4,), (1,), (3,), (2,)], ["b", "a", "b", "a"], 2, below_the_last_b)
    assert same(tree, (0, 4, (0, 3, "a", "b"), "b"))


@weight(0.5)
def test_cart_on_the_sleep_data_and_on_close_values():
    assert is_a_cart_tree((SLEEP, ALERT, 3), cart_tree(SLEEP, ALERT, 3))
    assert is_a_cart_tree((BARELY_APART, [0, 1], 1), cart_tree(BARELY_APART, [0, 1], 1))


@weight(0.5)
def test_cart_measures_by_gini():
    """Entropy would cut these labels after eight rows, and a count of errors after five."""
    args = ([(x,) for x in range(12)], list("abcbbccbcaac"), 1)
    assert is_a_cart_tree(args, cart_tree(*args))


@weight(0.5)
def test_cart_splits_even_when_the_first_question_gains_nothing():
    assert is_a_cart_tree((CORNERS, [0, 1, 1, 0], 2), cart_tree(CORNERS, [0, 1, 1, 0], 2))


def test_importance_weighs_a_question_by_its_rows():
    tree = (0, 1, "a", (1, 1, "a", "b"))
    shares = feature_importance(tree, CORNERS, list("aaab"), lambda labels: gini(list(labels)))
    assert same(shares, [1 / 3, 2 / 3])


def test_importance_when_nothing_is_removed():
    assert same(feature_importance("a", [(1, 2)], ["a"], len), [0.0, 0.0])
    assert same(feature_importance((1, 1, 0, 0), CORNERS, [0] * 4, lambda labels: 0.0), [0.0, 0.0])
    only_question = feature_importance((1, 1, 0, 1), CORNERS, [0, 1] * 2, lambda y: len(set(y)) - 1)
    assert only_question[1] > 0


def some_labels(rng, count):
    classes = rng.choice([["a", "b"], ["a", "b", "c"], [0, 1], [2, 10, -1], [True, False]])
    return rng.choices(classes, k=count)


def some_rows(rng, count, width):
    values = rng.choice([range(3), range(10), [-2, -0.5, 0, 0.25, 0.5, 3]])
    return [tuple(rng.choices(values, k=width)) for _ in range(count)]


def some_table(rng):
    count = rng.choice([1, 2, 3, 3, 4, 4, 5, 6, 8, 11])
    return some_rows(rng, count, rng.choice([1, 1, 2, 2, 3])), some_labels(rng, count)


def some_tree(rng, table, depth):
    """A tree whose every question has rows on both sides."""
    feature = rng.randrange(len(table[0][0]))
    thresholds = sorted({row[feature] for row, _ in table})[1:]
    if depth == 0 or not thresholds:
        return rng.choice(table)[1]
    threshold = rng.choice(thresholds)
    sides = divide(table, feature, threshold)
    return (feature, threshold, *(some_tree(rng, side, depth - 1) for side in sides))


def a_vote(rng):
    return (some_labels(rng, rng.randint(1, 7)),)


def a_tree_and_a_row(rng):
    rows, labels = some_table(rng)
    tree = some_tree(rng, list(zip(rows, labels, strict=True)), rng.randint(1, 4))
    return tree, rng.choice(rows)


def a_table_and_a_splitter(rng):
    rows, labels = some_table(rng)
    return rows, labels, rng.randint(0, 4), OFF_THE_TOP if len(rows) < 5 else AT_THE_MEDIAN


def a_table_and_a_depth(rng):
    return *some_table(rng), rng.choice([0, 1, 1, 2, 2, 3, 9])


def a_tree_and_its_table(rng):
    """Where a question removes nothing, rounding can leave a crumb that dividing would blow up."""
    while True:
        rows, labels = some_table(rng)
        table = list(zip(rows, labels, strict=True))
        tree = some_tree(rng, table, rng.randint(1, 3))
        if not isinstance(tree, tuple):
            if rng.random() < 0.3:
                return tree, rows, labels, EXTRA_CLASSES
        elif any(len({y for _, y in side}) < len(set(labels)) for side in divide(table, *tree[:2])):
            return tree, rows, labels, EXTRA_CLASSES


test_majority_of_generated_labels = compare("majority_label", a_vote, cases=25)
test_predicting_with_generated_trees = compare("predict", a_tree_and_a_row, cases=30, weight=2)
test_growing_on_generated_tables = compare("grow_tree", a_table_and_a_splitter, cases=30, weight=4)
test_cart_on_generated_tables = compare(
    "cart_tree", a_table_and_a_depth, cases=25, judge=is_an_equally_good_tree, weight=1.5
)
test_importance_in_generated_trees = compare(
    "feature_importance", a_tree_and_its_table, cases=25, weight=2
)
