"""The score that the running test has reported through `grader.plugin`."""

_reported_fraction: float | None = None


def set_reported_score(fraction: float) -> None:
    global _reported_fraction
    _reported_fraction = fraction


def take_reported_score() -> float | None:
    """Return the last fraction reported since the previous call, or None."""
    global _reported_fraction
    fraction, _reported_fraction = _reported_fraction, None
    return fraction
