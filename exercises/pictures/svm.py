import math

from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style, cloud

margin = yours("svm", "margin", float)
support_vectors = yours("svm", "support_vectors", [int])
kernel_decision = yours("svm", "kernel_decision", float)
rbf_kernel = yours("svm", "rbf_kernel", float)

STYLES = {-1: Style("class -1", "X", "orange"), 1: Style("class 1", "O", "blue", ".")}
AXES = Axis("feature 0", 0, 10), Axis("feature 1", 0, 10)
ROWS = [(1, 2), (2, 5), (3, 1), (5, 2), (1, 4), (6, 7), (8, 7), (7, 9), (9, 6), (9, 9)]
LABELS = [-1] * 5 + [1] * 5


def plot_of(weights, bias):
    gap = margin(ROWS, LABELS, weights, bias)
    plot = Plot(f"margin = {gap:.2f}", *AXES)
    (a, b), slant = weights, math.atan2(*weights)
    for shift in (-gap, gap, 0):
        style = Style("edge of the margin", ".", "grey") if shift else Style("the line", "*")
        points = [(x, -(a * x + bias) / b + shift / math.cos(slant)) for x in AXES[0].steps(160)]
        plot.line(style, filter(plot.holds, points))
    plot.classes([STYLES[label] for label in LABELS], ROWS)
    nearest = support_vectors(ROWS, LABELS, weights, bias)
    plot.dots(Style("support vector", "@", "purple"), [ROWS[number] for number in nearest])
    return plot


def draw_margins():
    """Two lines that divide the same rows"""
    caption = "Both get every row right. An SVM chooses the one with the widest margin."
    return Figure(caption, [plot_of([1, 4], -25), plot_of([1, 1], -10)])


def draw_kernel():
    """A kernel lets the boundary bend"""
    ring = [
        (5 + 3.8 * math.cos(n * math.tau / 10), 5 + 3.8 * math.sin(n * math.tau / 10))
        for n in range(10)
    ]
    vectors, labels = cloud((5, 5), 1.3, 4) + ring, [1] * 4 + [-1] * 10

    def kernel(a, b):
        return rbf_kernel(a, b, 0.4)

    def style_at(row):
        score = kernel_decision(vectors, labels, [1] * len(vectors), 0, kernel, row)
        return STYLES[1 if score > 0 else -1]

    plot = Plot("Your kernel_decision, with your rbf_kernel", *AXES)
    plot.shade(style_at)
    plot.classes([STYLES[label] for label in labels], vectors)
    return Figure("No straight line could divide these classes.", [plot])
