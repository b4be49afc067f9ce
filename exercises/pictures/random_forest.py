from random import Random

from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style, cloud

STYLES = {"pass": Style("pass", "O", "blue", "."), "fail": Style("fail", "X", "orange")}
bootstrap_sample = yours("random_forest", "bootstrap_sample", [int])
feature_subset = yours("random_forest", "feature_subset", ({0, 1},))
forest_vote = yours("random_forest", "forest_vote", (set(STYLES),))
grow_tree = yours("decision_tree", "grow_tree", object)
predict = yours("decision_tree", "predict", set(STYLES))
best_split = yours("split_search", "best_split", (int, float, float))

TREES = 25
CHANCE = Random(3)
ROWS = cloud((5, 5), 4.9, 70)
LABELS = ["pass" if x + y + CHANCE.gauss(0, 1.5) > 10 else "fail" for x, y in ROWS]


def grow(numbers, n_features, rng):
    def find_split(rows, labels):
        features = feature_subset(2, 1, rng) if n_features == 1 else (0, 1)
        narrowed = [tuple(row[feature] for feature in features) for row in rows]
        if len(set(narrowed)) == 1:
            return None
        place, threshold, score = best_split(narrowed, list(labels))
        return features[place], threshold, score

    return grow_tree([ROWS[n] for n in numbers], [LABELS[n] for n in numbers], 10, find_split)


def plot_of(title, trees):
    plot = Plot(title, Axis("hours of reading", 0, 10), Axis("hours of practice", 0, 10))
    plot.shade(lambda row: STYLES[forest_vote([[predict(tree, row)] for tree in trees])[0]])
    plot.classes([STYLES[label] for label in LABELS], ROWS)
    return plot


def draw_samples():
    """How often each of ten rows is in a tree's sample"""
    rng, table = Random(1), [["row", *map(str, range(10))]]
    for number in range(4):
        sample = bootstrap_sample(10, rng)
        table.append([f"tree {number}", *(str(sample.count(row) or "-") for row in range(10))])
    return Figure("A dash is a row that the tree never sees: it is out of the bag.", table=table)


def draw_forest():
    """A forest beside one tree, both grown by your decision_tree.py"""
    rng = Random(1)
    forest = [grow(bootstrap_sample(len(ROWS), rng), 1, rng) for _ in range(TREES)]
    alone = [grow(range(len(ROWS)), 2, rng)]
    caption = (
        "The true boundary is the diagonal, blurred by luck. One tree cuts a strip for every "
        "lucky student. The vote of many should shrink those strips."
    )
    return Figure(caption, [plot_of("One tree", alone), plot_of(f"{TREES} trees", forest)])
