import math

from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

boost = yours("gradient_boosting", "boost", (float, [(int, float, float, float)]))
boosted_predict = yours("gradient_boosting", "boosted_predict", float)

LEARNING_RATE = 0.5
HOURS = Axis("hour of the day", 0, 24)
ROWS = [(hour,) for hour in range(1, 24, 2)]
TARGETS = [round(13 - 8 * math.cos((hour - 3) * math.tau / 24)) for (hour,) in ROWS]


def plot_after(rounds):
    start, stumps = boost(ROWS, TARGETS, rounds, LEARNING_RATE)
    plot = Plot(f"rounds = {rounds}", HOURS, Axis("temperature", 0, 25))
    curve = [(x, boosted_predict(start, stumps, LEARNING_RATE, (x,))) for x in HOURS.steps(192)]
    plot.line(Style("your model", "-", "blue"), curve)
    plot.dots(Style("measured", "O", "orange"), zip((x for (x,) in ROWS), TARGETS, strict=True))
    return plot


def draw_rounds():
    """Boosting round by round"""
    caption = "The model starts at the mean. Each stump adds one step where it is most wrong."
    return Figure(caption, [plot_after(rounds) for rounds in (0, 1, 4, 30)])
