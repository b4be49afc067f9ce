from grader.pictures.calls import yours
from grader.pictures.figures import Figure, Node

hunt_tree = yours("hunts_algorithm", "hunt_tree", object)

NAMES = ["sky", "trip", "luggage"]
JOURNEYS = {
    ("sun", "near", "light"): "walk",
    ("sun", "near", "heavy"): "walk",
    ("sun", "far", "light"): "bike",
    ("sun", "far", "heavy"): "bus",
    ("cloud", "near", "light"): "walk",
    ("cloud", "far", "light"): "bike",
    ("rain", "near", "light"): "bus",
    ("rain", "far", "light"): "bus",
    ("rain", "near", "heavy"): "bus",
}


def labels_in_pure_groups(groups):
    return sum(len(group) for group in groups if len(set(group)) == 1)


def node_of(tree):
    if isinstance(tree, str):
        return Node(tree)
    attribute, branches = tree
    return Node(f"{NAMES[attribute]}?", [(str(v), node_of(below)) for v, below in branches.items()])


def draw_tree():
    """How to travel: a tree with a branch for each value"""
    tree = hunt_tree(list(JOURNEYS), list(JOURNEYS.values()), labels_in_pure_groups)
    caption = "The measure here is how many journeys a question puts into pure groups."
    return Figure(caption, tree=node_of(tree))
