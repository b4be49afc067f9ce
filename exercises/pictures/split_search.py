from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style, cloud

best_split = yours("split_search", "best_split", (int, float, float))

NAMES = ["hours of sleep", "cups of coffee"]
AXES = Axis(NAMES[0], 3, 11), Axis(NAMES[1], 0, 8)
STYLES = {"alert": Style("alert", "O", "blue"), "tired": Style("tired", "X", "orange")}
QUESTION = Style("your best split", "*", "ink")


def plot_of(alert, tired):
    rows, labels = alert + tired, ["alert"] * len(alert) + ["tired"] * len(tired)
    feature, threshold, score = best_split(rows, labels)
    plot = Plot(f"{NAMES[feature]} < {threshold:.3g}: {score:.3f}", *AXES)
    ends = [[axis.low for axis in AXES], [axis.high for axis in AXES]]
    for end in ends:
        end[feature] = threshold
    plot.line(QUESTION, ends)
    plot.classes([STYLES[label] for label in labels], rows)
    return plot


def draw_splits():
    """The best question for two groups of students, and its score"""
    plots = [
        plot_of(cloud((8.5, 4), 2.2, 12), cloud((5.5, 4), 2.2, 12)),
        plot_of(cloud((7, 5.7), 2.2, 12), cloud((7, 2.3), 2.2, 12)),
    ]
    caption = "A question looks at one feature, so its boundary is always upright or level."
    return Figure(caption, plots)
