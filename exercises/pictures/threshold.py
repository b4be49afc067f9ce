from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

precision_recall_curve = yours("threshold", "precision_recall_curve", [(float, float, float)])
cheapest_threshold = yours("threshold", "cheapest_threshold", (object, float))

SCORES = [number / 20 for number in range(1, 20)]
ACTUAL = [0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1, 1]


def draw_curves():
    """Precision against recall, and both against the threshold"""
    curve = precision_recall_curve(ACTUAL, SCORES)
    both = Plot("As the threshold rises", Axis("threshold", 0, 1), Axis("share", 0, 1))
    both.line(Style("precision", "P", "blue"), [(t, precision) for t, precision, _ in curve])
    both.line(Style("recall", "r", "orange"), [(t, recall) for t, _, recall in curve])
    trade = Plot("The trade between them", Axis("recall", 0, 1), Axis("precision", 0, 1))
    trade.dots(Style("one threshold", "O", "green"), [(r, p) for _, p, r in curve])
    caption = "Recall can only fall as the threshold rises. Precision usually rises, with dips."
    return Figure(caption, [both, trade])


def draw_costs():
    """The cheapest threshold depends on the costs"""
    table = [["model", "a false alarm costs", "a miss costs", "threshold", "total"]]
    for name, *costs in [("spam filter", 10, 1), ("even costs", 1, 1), ("screening", 1, 10)]:
        threshold, total = cheapest_threshold(ACTUAL, SCORES, *costs)
        table.append([name, *(f"{float(n):.3g}" for n in (*costs, threshold, total))])
    return Figure("The dearer a miss, the lower the threshold should be.", table=table)
