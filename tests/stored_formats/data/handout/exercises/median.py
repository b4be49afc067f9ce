def median(numbers):
    """Return the median of numbers. Raise ValueError if it is empty."""
    raise NotImplementedError
