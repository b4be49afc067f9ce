from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

gini = yours("gini", "gini", float)
weighted_gini = yours("gini", "weighted_gini", float)

# Whether ten students felt alert, in order of how long they slept.
ALERT = ["no", "no", "no", "no", "yes", "no", "yes", "yes", "yes", "yes"]
SLEPT_LESS_THAN = {5: 1, 6: 3, 7: 4, 8: 6, 9: 8, 10: 9}  # hours, and how many students


def draw_impurity():
    """Gini impurity as the mix changes"""
    plot = Plot("A group of 40 cats and dogs", Axis("cats", 0, 40), Axis("Gini", 0, 0.6))
    curve = [(cats, gini(["cat"] * cats + ["dog"] * (40 - cats))) for cats in range(41)]
    plot.line(Style("your gini", "*", "blue"), curve)
    return Figure("It should be 0 for a pure group, and highest, 0.5, for an even mix.", [plot])


def draw_thresholds():
    """Weighted Gini against the threshold"""
    scores = [(h, weighted_gini([ALERT[:n], ALERT[n:]])) for h, n in SLEPT_LESS_THAN.items()]
    hours = Axis("threshold, in hours of sleep", 5, 10)
    plot = Plot("Did a student feel alert?", hours, Axis("weighted Gini", 0, 0.6))
    plot.line(Style("before any split", "-", "grey"), [(x, gini(ALERT)) for x in (5, 10)])
    plot.dots(Style("after asking 'sleep < threshold?'", "O", "blue"), scores)
    return Figure("A tree asks the question with the lowest score. Here two should tie.", [plot])
