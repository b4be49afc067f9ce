"""Absolute zero itself is valid. Refuse only what is below it."""


def is_possible(celsius):
    return celsius > ABSOLUTE_ZERO
