def build(index):
    """Return sample value number index, from 0 to 4."""
    raise NotImplementedError


def describe(value):
    """Return "TYPE: TEXT" for value, or for value(2) if value is callable."""
    raise NotImplementedError
