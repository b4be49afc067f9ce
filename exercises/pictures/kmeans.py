from random import Random

from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style, cloud

kmeans_rounds = yours("kmeans", "kmeans_rounds", [[(float, float)]])
elbow_curve = yours("kmeans", "elbow_curve", [(int, float)])
assign = yours("kmeans_step", "assign", [{0, 1, 2}])
kmeans_step = yours("kmeans_step", "kmeans_step", [(float, float)])

POINTS = cloud((2, 2.4), 1.6, 10) + cloud((7.8, 4), 1.8, 10) + cloud((4, 8), 1.7, 10)
POOR_START = [(3, 2), (3.5, 1), (0.5, 2)]
CLUSTERS = [
    Style("cluster 0", "O", "blue"),
    Style("cluster 1", "X", "orange"),
    Style("cluster 2", "#", "green"),
]


def draw_rounds():
    """k-means round by round, with your kmeans_step.py"""
    history = kmeans_rounds(POINTS, POOR_START, kmeans_step)
    last, plots = len(history) - 1, []
    for number in sorted({0, min(1, last), min(2, last), last}):
        title = f"After round {number}" if number else "The start"
        plot = Plot(title, Axis("x", 0, 10), Axis("y", 0, 10))
        for path in zip(*history[: number + 1], strict=True):
            plot.line(Style("its path", ".", "grey"), path)
        plot.classes([CLUSTERS[index] for index in assign(POINTS, history[number])], POINTS)
        plot.dots(Style("centroid", "@"), history[number])
        plots.append(plot)
    return Figure("All three centroids start in one corner, and should spread out.", plots)


def draw_elbow():
    """The elbow"""
    rng = Random(1)
    starts = [rng.sample(POINTS, k) for k in range(1, 7) for _ in range(5)]
    curve = elbow_curve(POINTS, starts, kmeans_step)
    plot = Plot("The best of five starts", Axis("k", 1, 6), Axis("total squared distance", 0, 500))
    plot.line(Style("one more centroid", ".", "grey"), curve)
    plot.dots(Style("your elbow_curve", "O", "blue"), curve)
    caption = "These points form three groups, so a fourth centroid should hardly help."
    return Figure(caption, [plot])
