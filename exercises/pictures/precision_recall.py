from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

confusion_counts = yours("precision_recall", "confusion_counts", (int, int, int, int))
precision_recall = yours("precision_recall", "precision_recall", (float, float))

# Twenty emails, from the one that a filter finds most suspicious to the least. 1 is spam.
ACTUAL = [1, 1, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0]


def flagging(count):
    return [1] * count + [0] * (len(ACTUAL) - count)


def draw_matrix():
    """The confusion matrix"""
    tp, fp, fn, tn = confusion_counts(ACTUAL, flagging(7))
    table = [
        ["", "flagged as spam", "let through"],
        ["really spam", f"true positives: {tp}", f"false negatives: {fn}"],
        ["really good", f"false positives: {fp}", f"true negatives: {tn}"],
    ]
    return Figure("Of 20 emails, 8 are spam. The filter flags the 7 most suspicious.", table=table)


def draw_curve():
    """Precision against recall"""
    pairs = [precision_recall(ACTUAL, flagging(count))[::-1] for count in range(1, 21)]
    plot = Plot("Flagging 1 email, then 2, up to 20", Axis("recall", 0, 1), Axis("precision", 0, 1))
    plot.line(Style("one more email flagged", ".", "grey"), pairs)
    plot.dots(Style("your precision_recall", "O", "blue"), pairs)
    caption = "A bolder filter finds more of the spam, and usually pays for it in precision."
    return Figure(caption, [plot])
