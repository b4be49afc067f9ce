title: The best split
goal: gini
quiz: level-check
cards: [decision-tree, best-split, split-threshold, split-ties, gini-split]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Begin with one question. Given a feature and a threshold, can you make the two lists of labels
    and score them? Your weighted_gini from gini.py does the second half.
  - >-
    There are endless thresholds, but the two sides change only when the threshold passes a value
    that is in the data. So which few are worth trying? One of them leaves a side empty.
  - >-
    Keep the best question so far, across all the features. Start with no best at all, rather than
    with a score to beat: then a split that does not help is still found, and you know when to
    return None.
