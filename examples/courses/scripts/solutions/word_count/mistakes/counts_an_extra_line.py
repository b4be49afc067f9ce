"""`split("\\n")` finds an empty line after the last line end. Call `splitlines()`."""


def count_text(text):
    return len(text.split("\n")), len(text.split())
