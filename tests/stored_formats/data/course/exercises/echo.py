def echo(number):
    """Return number."""
    raise NotImplementedError
