# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  loops: |
    def check(a, b):
        if len(a) != len(b):
            raise ValueError("lengths differ")

    def accuracy(actual, predicted):
        check(actual, predicted)
        return sum(a == p for a, p in zip(actual, predicted)) / len(actual) if actual else 0.0

    def ratios(actual, predicted):
        tp = sum(a and p for a, p in zip(actual, predicted))
        return tp / sum(predicted) if sum(predicted) else 0.0, tp / sum(actual) if sum(actual) else 0.0

    def f1_score(actual, predicted):
        check(predicted, actual)
        p, r = ratios(actual, predicted)
        return 2 * p * r / (p + r) if p + r else 0.0

    def precision_recall_curve(actual, scores):
        check(actual, scores)
        return [(t, *ratios(actual, [int(s >= t) for s in scores])) for t in sorted(set(scores))]

    def cheapest_threshold(actual, scores, fp_cost, fn_cost):
        check(scores, actual)
        best = None
        for t in scores + [float("inf")]:
            cost = 0
            for a, s in zip(actual, scores):
                if a == 0 and s >= t:
                    cost += fp_cost
                if a == 1 and s < t:
                    cost += fn_cost
            if best is None or cost <= best[1]:
                best = (t, cost)
        return best
wrong:
  - ["empty accuracy", "loops", " if actual else 0.0", ""]
  - ["f1 unchecked", "loops", "    check(predicted, actual)\n", ""]
  - ["f1 unguarded", "loops", " if p + r else 0.0", ""]
  - ["curve unsorted", "loops", "sorted(set(scores))", "set(scores)"]
  - ["cheapest unchecked", "loops", "    check(scores, actual)\n", ""]
  - ["no infinity", "loops", " + [float(\"inf\")]", ""]
  - ["costs swapped", "loops", "+= fp_cost", "+= fn_cost + 0", "+= fn_cost\n", "+= fp_cost\n"]
  - ["both ends inclusive", "loops", "s < t", "s <= t"]
