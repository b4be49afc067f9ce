from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style, cloud

sigmoid = yours("logistic_regression", "sigmoid", float)
predict = yours("logistic_regression", "predict", {0, 1})
train = yours("logistic_regression", "train", ((float, float), float))

STYLES = [Style("class 0", "X", "orange"), Style("class 1", "O", "blue", ".")]
ROWS = cloud((-1.3, -1.2), 2.6, 16) + cloud((1.5, 1.2), 2.6, 16)
LABELS = [0] * 16 + [1] * 16


def plot_at(threshold, weights, bias):
    plot = Plot(f"threshold = {threshold}", Axis("feature 0", -4.5, 4.5), Axis("feature 1", -4, 4))
    plot.shade(lambda row: STYLES[predict(list(weights), bias, row, threshold)])
    plot.classes([STYLES[label] for label in LABELS], ROWS)
    return plot


def draw_sigmoid():
    """The sigmoid"""
    scores = Axis("score z", -10, 10)
    plot = Plot("From a score to a probability", scores, Axis("probability", 0, 1))
    plot.line(Style("your sigmoid", "*", "blue"), [(z, sigmoid(z)) for z in scores.steps(61)])
    return Figure("It should pass through 0.5 where the score is 0.", [plot])


def draw_boundary():
    """The straight boundary, after 200 steps of training"""
    model = train(ROWS, LABELS, 0.3, 200)
    caption = "A higher threshold moves the line towards class 1, but cannot bend or turn it."
    return Figure(caption, [plot_at(0.5, *model), plot_at(0.95, *model)])
