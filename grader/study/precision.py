"""Exact arithmetic on the precision of numbers: decimal places, rounding error and formatting."""

import re
from decimal import ROUND_DOWN, Context, Decimal, Inexact
from fractions import Fraction

from grader.study.answer_parsing import is_number, normalize_text, parse_exact_number

DEFAULT_DECIMALS = 3
MAX_DECIMALS = 10_000
MAX_FIXED_DECIMALS = 12  # a finer precision is stated in significant figures
FLOAT_DIGITS = 14  # the significant digits with which a template prints a float

_MIN_FLOAT_DIGITS = 10  # fewer than FLOAT_DIGITS, since trailing zeros are not printed
_MIN_FIXED_VALUE = Fraction(1, 10**6)


def get_exponent(value: Fraction) -> int:
    """Return the power of ten of the leading digit: -19 for 1.6e-19, and 0 for 0."""
    return Context(1, ROUND_DOWN).divide(value.numerator, value.denominator).adjusted()


def get_unit(decimals: int) -> Fraction:
    """Return one unit in the last of `decimals` decimal places."""
    return Fraction(10) ** -decimals


def round_half_up(value: Fraction, decimals: int) -> Fraction:
    """Round `value` to `decimals` places, with halves away from zero (unlike `round`)."""
    unit = get_unit(decimals)
    magnitude = (abs(value) + unit / 2) // unit * unit
    return magnitude if value >= 0 else -magnitude


def to_decimal(value: Fraction) -> Decimal | None:
    """Return `value` without trailing zeros, or None if its expansion does not terminate."""
    context = Context(value.numerator.bit_length() + value.denominator.bit_length())
    quotient = context.divide(value.numerator, value.denominator)
    return None if context.flags[Inexact] else quotient.normalize(context)


def count_significant_digits(value: Fraction) -> int:
    """Return the number of significant digits, or 0 if the expansion does not terminate."""
    decimal = to_decimal(value)
    return len(decimal.as_tuple().digits) if decimal else 0


def format_number(value: Fraction) -> str:
    """Return all the digits of `value`, or FLOAT_DIGITS of them if they do not terminate."""
    decimal = to_decimal(value)
    if decimal is None:
        decimal = Context(FLOAT_DIGITS).divide(value.numerator, value.denominator)
    is_fixed = -5 < decimal.adjusted() < max(FLOAT_DIGITS, len(decimal.as_tuple().digits))
    return format(decimal, "f" if is_fixed else "e")


def parse_face_value(text: str) -> Fraction:
    """Parse the number in `text`, ignoring a percent sign."""
    return parse_exact_number(normalize_text(text).removesuffix("%"))


def get_default_decimals(value: Fraction) -> int:
    """Return DEFAULT_DECIMALS, or enough for that many significant figures if `value` is tiny."""
    if abs(value) >= get_unit(DEFAULT_DECIMALS) or not value:
        return DEFAULT_DECIMALS
    return DEFAULT_DECIMALS - 1 - get_exponent(value)


def infer_decimals(answer: str) -> int:
    """Return the number of decimal places in `answer`, taking its exponent into account."""
    value = parse_face_value(answer)
    if "/" in answer:
        return get_default_decimals(value)
    exponent = get_exponent(value)
    limit = MAX_FIXED_DECIMALS - (0 if abs(value) >= _MIN_FIXED_VALUE else exponent)
    decimals = min(count_significant_digits(value) - 1 - exponent, limit)
    if decimals > 0 and (mantissa := re.search(r"(?i)[.,][0-9]*?(0*)e", answer)):
        return decimals + len(mantissa[1])
    fraction_match = re.fullmatch(r"[^.,]*[.,]([0-9]{1,12}) ?%?", answer)
    return max(decimals, len(fraction_match[1]) if fraction_match else 0)


def get_rounding_error(text: str) -> Fraction:
    """Return the error bound of a printed float such as 0.33333333333333, or 0 if exact."""
    value = parse_exact_number(text)
    digit_count = count_significant_digits(value)
    is_integer_literal = value.denominator == 1 and "e" not in text.lower()
    if digit_count < _MIN_FLOAT_DIGITS or is_integer_literal or "/" in text:
        return Fraction(0)
    leading_unit = get_unit(-get_exponent(value))
    # The second bound keeps a different last digit wrong.
    return leading_unit * min(5 * get_unit(FLOAT_DIGITS), 9 * get_unit(digit_count))


def is_numeric_key(key: str) -> bool:
    """Return whether `key` is compared by value. One with a leading zero, such as 010, is text."""
    return is_number(key) and not re.match("0[0-9]", key)


def is_equal_number(actual: str, key: str) -> bool:
    expected = parse_exact_number(key)
    error = get_rounding_error(key)
    if to_decimal(expected) is None:  # no typed decimal can equal 1/3
        error = get_rounding_error(actual)
    return abs(parse_exact_number(actual) - expected) <= error
