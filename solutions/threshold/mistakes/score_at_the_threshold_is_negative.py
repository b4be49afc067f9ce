"""You predict 1 only above the threshold. A score that equals it is positive too."""

CARDS = ["threshold-tradeoff"]


def _outcomes_at(scored, threshold):
    return _outcomes([(label, score > threshold) for label, score in scored])
