from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style, cloud

STYLES = {
    "fruit": Style("fruit", "O", "orange", "."),
    "vegetable": Style("vegetable", "X", "green", " "),
    "nut": Style("nut", "#", "purple", "-"),
}
knn_predict = yours("knn", "knn_predict", set(STYLES))

GROUPS = [
    ("fruit", cloud((7, 2.8), 2.7, 14)[2:]),
    ("vegetable", cloud((2.4, 6.8), 2.2, 10)),
    ("nut", cloud((7, 8), 1.7, 6)),
    ("vegetable", [(7, 2.7)]),  # labelled wrongly
]
POINTS = [point for _, points in GROUPS for point in points]
LABELS = [label for label, points in GROUPS for _ in points]


def plot_for(k):
    plot = Plot(f"k = {k}", Axis("sweetness", 0, 10), Axis("crunchiness", 0, 10))
    plot.shade(lambda query: STYLES[knn_predict(POINTS, LABELS, query, k)])
    plot.classes([STYLES[label] for label in LABELS], POINTS)
    return plot


def draw_regions():
    """Decision regions as k changes"""
    caption = (
        "One fruit is labelled as a vegetable. With k = 1 it should make an island of wrong "
        "answers, which a larger k votes away. Too large a k outvotes the nuts altogether."
    )
    return Figure(caption, [plot_for(k) for k in (1, 3, 9, 21)])
