title: Precision and recall
goal: precision-recall
quiz: level-check
cards:
  [precision, recall, confusion-matrix, false-positive, false-negative, positive-class, zero-denominator]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Ask two questions of each example: is it really positive, and was it predicted positive? The two
    answers pick one of the four cells. Your counts should add up to the number of examples.
  - >-
    Compare each label with the argument `positive`, never with 1, 0 or the other list's label.
    Check the lengths first, since a plain zip stops at the end of the shorter list without a word.
  - >-
    precision_recall can call confusion_counts, as long as it hands `positive` on. There are two
    denominators, and either one can be zero while the other is not.
