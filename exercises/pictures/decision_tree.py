from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Node, Plot, Style

STYLES = {"alert": Style("alert", "O", "blue", "."), "tired": Style("tired", "X", "orange")}
cart_tree = yours("decision_tree", "cart_tree", object)
predict = yours("decision_tree", "predict", set(STYLES))

NAMES = ["sleep", "coffee"]
ALERT = [(8, 3), (8, 5), (8, 7), (9, 2), (9, 4), (9, 6), (10, 3), (10, 5), (11, 2), (11, 4)]
ALERT += [(3, 7), (6, 6), (4, 2)]
TIRED = [(3, 1), (3, 3), (3, 5), (4, 4), (5, 1), (5, 3), (5, 5), (6, 2), (6, 4), (7, 1), (7, 3)]
TIRED += [(7, 5), (9, 1), (11, 1)]
ROWS, LABELS = ALERT + TIRED, ["alert"] * len(ALERT) + ["tired"] * len(TIRED)


def plot_for(depth):
    tree = cart_tree(ROWS, LABELS, depth)
    plot = Plot(f"max_depth = {depth}", Axis("hours of sleep", 2, 12), Axis("cups of coffee", 0, 8))
    plot.shade(lambda row: STYLES[predict(tree, row)])
    plot.classes([STYLES[label] for label in LABELS], ROWS)
    return plot


def node_of(tree):
    if isinstance(tree, str):
        return Node(tree)
    feature, threshold, left, right = tree
    question = f"{NAMES[feature]} < {float(threshold):.3g}?"
    return Node(question, [("yes", node_of(left)), ("no", node_of(right))])


def draw_boxes():
    """A tree's boxes as it grows deeper"""
    caption = (
        "Each question cuts one box in two. The deepest tree should build a box for the one odd "
        "student at the bottom left, which is overfitting."
    )
    return Figure(caption, [plot_for(depth) for depth in (0, 1, 2, 8)])


def draw_tree():
    """The tree itself, with max_depth = 8"""
    caption = "Each leaf is one of the boxes."
    return Figure(caption, tree=node_of(cart_tree(ROWS, LABELS, 8)))
