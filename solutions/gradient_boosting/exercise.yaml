title: Gradient boosting
goal: boosting
quiz: ensembles
cards: [gradient-boosting, residual, learning-rate, regression-stump]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Write the functions in the order of the stub, since each is a step towards the last. Follow
    boost's example on paper: after the first round, what are the two predictions?
  - >-
    For one feature and one threshold, a stump is settled: its two numbers are the means of the two
    sides. So fit_stump only has to score each such pair, and remember the best. Which threshold
    would leave a side empty?
  - >-
    boost needs no new arithmetic. In each round, ask residuals what the stumps so far leave over,
    and hand that to fit_stump in place of the targets.
show_test_messages: false
