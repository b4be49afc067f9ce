"""You remove the repeats from your sample, so it is too short. A row that is drawn twice appears
twice."""

CARDS = ["bootstrap-sample"]


def bootstrap_sample(n, rng):
    return sorted({rng.randrange(n) for _ in range(n)})
