# Model-written from the exercise's rules alone, and model-labelled. Each style is a right answer.
# A wrong one is: what is wrong, a style, then pairs of text to replace and its replacement.
styles:
  branches: |
    def confusion_counts(actual, predicted, positive=1):
        if len(actual) != len(predicted):
            raise ValueError("lengths differ")
        tp = fp = fn = tn = 0
        for a, p in zip(actual, predicted):
            if a == positive and p == positive:
                tp += 1
            elif p == positive:
                fp += 1
            elif a == positive:
                fn += 1
            else:
                tn += 1
        return tp, fp, fn, tn

    def precision_recall(actual, predicted, positive=1):
        tp, fp, fn, tn = confusion_counts(actual, predicted, positive)
        precision = tp / (tp + fp) if tp + fp else 0.0
        recall = tp / (tp + fn) if tp + fn else 0.0
        return precision, recall
  table: |
    from collections import Counter

    def confusion_counts(actual, predicted, positive=1):
        c = Counter((a == positive, p == positive) for a, p in zip(actual, predicted, strict=True))
        return c[True, True], c[False, True], c[True, False], c[False, False]

    def ratio(top, bottom):
        try:
            return top / bottom
        except ZeroDivisionError:
            return 0.0

    def precision_recall(actual, predicted, positive=1):
        tp, fp, fn, tn = confusion_counts(actual, predicted, positive=positive)
        return ratio(tp, tp + fp), ratio(tp, tp + fn)
  arrays: |
    import numpy as np

    def confusion_counts(actual, predicted, positive=1):
        if len(actual) != len(predicted):
            raise ValueError
        a = np.array([x == positive for x in actual], dtype=bool)
        p = np.array([x == positive for x in predicted], dtype=bool)
        return (a & p).sum(), (~a & p).sum(), (a & ~p).sum(), (~a & ~p).sum()

    def precision_recall(actual, predicted, positive=1):
        tp, fp, fn, _ = confusion_counts(actual, predicted, positive)
        return tp / max(tp + fp, 1), tp / max(tp + fn, 1)
  indices: |
    def confusion_counts(actual, predicted, positive=1):
        if not len(actual) == len(predicted):
            raise ValueError("two lists of one length, please")
        counts = [0, 0, 0, 0]
        for i in range(len(actual)):
            if predicted[i] == positive:
                counts[0 if actual[i] == positive else 1] += 1
            else:
                counts[2 if actual[i] == positive else 3] += 1
        return counts

    def precision_recall(actual, predicted, positive=1):
        hits = confusion_counts(actual, predicted, positive)[0]
        if hits == 0:
            return 0.0, 0.0
        return hits / predicted.count(positive), hits / actual.count(positive)
wrong:
  - [fp and fn swapped, branches, "return tp, fp, fn, tn", "return tp, fn, fp, tn"]
  - [fp and fn swapped, table, "c[False, True], c[True, False]", "c[True, False], c[False, True]"]
  - [counts in another order, branches, "return tp, fp, fn, tn", "return tp, tn, fp, fn", "tp, fp, fn, tn = conf", "tp, tn, fp, fn = conf"]
  - [counts in another order, arrays, "(a & p).sum(), (~a & p).sum(), (a & ~p).sum(), (~a & ~p).sum()", "(~a & ~p).sum(), (~a & p).sum(), (a & ~p).sum(), (a & p).sum()"]
  - [fn and tn swapped, indices, "2 if actual[i] == positive else 3", "3 if actual[i] == positive else 2"]
  - [positive is always 1, table, "(a == positive, p == positive)", "(a == 1, p == 1)"]
  - [positive is always 1, arrays, "x == positive", "x == 1"]
  - [truth of a label for positive, arrays, "x == positive", "bool(x)"]
  - [positive not passed on, branches, "confusion_counts(actual, predicted, positive)", "confusion_counts(actual, predicted)"]
  - [positive not passed on, table, "positive=positive", "positive=1"]
  - [negatives must match, branches, "        else:\n            tn", "        elif a == p:\n            tn"]
  - [unlike negatives are false negatives, indices, "2 if actual[i] == positive else 3", "2 if actual[i] != predicted[i] else 3"]
  - [negative is always 0, branches, "elif p == positive:", "elif p == positive and a == 0:", "elif a == positive:", "elif a == positive and p == 0:", "        else:\n            tn", "        elif a == 0 and p == 0:\n            tn"]
  - [any match is a true positive, branches, "a == positive and p == positive", "a == p"]
  - [and without a second comparison, branches, "a == positive and p == positive", "a and p == positive"]
  - [lengths not checked, table, ", strict=True", ""]
  - [lengths not checked, branches, "    if len(actual) != len(predicted):\n        raise ValueError(\"lengths differ\")\n", ""]
  - [lengths not checked, indices, "not len(actual) == len(predicted)", "False"]
  - [lengths checked one way, branches, "len(actual) != len", "len(actual) > len"]
  - [wrong kind of error, indices, "raise ValueError(", "raise AssertionError("]
  - [error returned and not raised, arrays, "raise ValueError", "return ValueError()"]
  - [empty lists refused, arrays, "if len(actual) !=", "if not actual or len(actual) !="]
  - [skips the last item, indices, "range(len(actual))", "range(len(actual) - 1)"]
  - [counts kept between calls, indices, "def confusion_counts", "counts = [0, 0, 0, 0]\n\ndef confusion_counts", "    counts = [0, 0, 0, 0]\n", ""]
  - [precision and recall swapped, branches, "return precision, recall", "return recall, precision"]
  - [precision and recall swapped, indices, "predicted.count(positive), hits / actual", "actual.count(positive), hits / predicted"]
  - [zero denominator raises, indices, "hits == 0", "False"]
  - [zero denominator raises, branches, " if tp + fn else 0.0", ""]
  - [zero denominator gives nan, arrays, "max(tp + fp, 1)", "(tp + fp)", "max(tp + fn, 1)", "(tp + fn)"]
  - [zero denominator gives 1, table, "return 0.0", "return 1.0"]
  - [zero denominator gives None, table, "return 0.0", "return None"]
  - [small number added to the denominator, arrays, "max(tp + fp, 1)", "(tp + fp + 1e-7)", "max(tp + fn, 1)", "(tp + fn + 1e-7)"]
  - [brackets missing, branches, "tp / (tp + fp) if tp + fp", "tp / tp + fp if tp", "tp / (tp + fn) if tp + fn", "tp / tp + fn if tp"]
  - [recall over true negatives, table, "tp + fn", "tp + tn"]
  - [accuracy for precision, table, "ratio(tp, tp + fp)", "ratio(tp + tn, len(actual))"]
  - [percentages, table, "top / bottom", "100 * top / bottom"]
  - [rounded, branches, "return precision, recall", "return round(precision, 2), round(recall, 2)"]
  - [floor division, table, "top / bottom", "top // bottom"]
