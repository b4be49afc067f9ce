title: Support vector machines
goal: svm
quiz: linear-models
cards: [svm-margin, support-vector, hinge-loss, kernel-trick]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Draw the stub's support_vectors example on a number line. Where is the score 0, and how far from
    there is each row?
  - >-
    Four of the functions begin with the same list: label * score for each row. Write one helper for
    it. margin and support_vectors also share the signed distances.
  - >-
    In subgradient_step, pick out the active rows once, with the old line, and then work out one
    weight at a time. Even with no active row, the penalty still shrinks the weights.
