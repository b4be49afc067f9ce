"""`split(" ")` keeps empty words, and ignores tabs and line ends. Call `split()`."""


def count_text(text):
    return len(text.splitlines()), len(text.split(" "))
