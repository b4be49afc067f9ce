title: Choosing a threshold
goal: thresholds
quiz: linear-models
cards: [accuracy, f1-score, threshold-tradeoff, error-costs]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Put the examples of the stub in order of score, and slide a pencil along them. At each place,
    which ones are false alarms, and which are misses?
  - >-
    Write one helper that turns scores and a threshold into a list of predictions, and one that
    divides but gives 0.0 for a denominator of zero. Check the lengths before anything else, even if
    a list is empty.
  - >-
    The predictions change only as the threshold passes a score. So the different scores, and one
    number above them all, are the only thresholds that cheapest_threshold has to price.
