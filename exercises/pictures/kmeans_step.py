from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

assign = yours("kmeans_step", "assign", [{0, 1, 2}])
kmeans_step = yours("kmeans_step", "kmeans_step", ((float, float),) * 3)

POINTS = [(1, 1), (1.5, 2), (2, 1.2), (8, 8), (9, 8.5), (8.5, 9.5), (1, 8), (2, 9), (1.5, 9.5)]
POOR_START = [(1, 1), (2, 1.2), (8, 8)]
CLUSTERS = [
    Style("cluster 0", "O", "blue", "."),
    Style("cluster 1", "X", "orange", " "),
    Style("cluster 2", "#", "green", "-"),
]


def plot_of(title, centroids):
    plot = Plot(title, Axis("x", 0, 10), Axis("y", 0, 10))
    plot.shade(lambda place: CLUSTERS[assign([place], centroids)[0]])
    plot.classes([CLUSTERS[index] for index in assign(POINTS, centroids)], POINTS)
    plot.dots(Style("centroid", "@"), centroids)
    return plot


def draw_start():
    """Who is nearest to whom"""
    caption = "Two of the three centroids start in the same group of points."
    return Figure(caption, [plot_of("The start", POOR_START)])


def draw_rounds():
    """k-means round by round"""
    centroids, plots = POOR_START, []
    for number in range(1, 5):
        centroids = list(kmeans_step(POINTS, centroids))
        plots.append(plot_of(f"After round {number}", centroids))
    caption = "One centroid should travel to the top left. In round 4 nothing should move."
    return Figure(caption, plots)
