"""Numeric keys for an LMS, which compares floats or text."""

from decimal import Decimal
from fractions import Fraction

from grader.study.answer_parsing import normalize_text, parse_exact_number
from grader.study.precision import (
    FLOAT_DIGITS,
    count_significant_digits,
    format_number,
    get_exponent,
    is_numeric_key,
    to_decimal,
)
from grader.study.quiz.typed_questions import NumberQuestion
from grader.util.text import format_count


def format_number_prompt(question: NumberQuestion, scale_exponent: int) -> str:
    """Return the prompt with its precision, asking for units of 10 ** `scale_exponent`."""
    unit = " Give it in per cent, with no % sign." if question.is_percentage else ""
    if is_long_integer(question):
        return f"{question.prompt}\n\nType every digit, with no separators.{unit}"
    if scale_exponent:
        unit += f" Give it in units of 1e{scale_exponent}: for 2.5e{scale_exponent}, type 2.5."
        if question.stated_tolerance is None and not question.significant_figures:
            if question.decimals and (decimals := question.decimals + scale_exponent) >= 0:
                unit += f" In those units, answer to {format_count(decimals, 'decimal place')}."
            return f"{question.prompt}\n\n{unit.strip()}"
    return f"{question.prompt}\n\n{question.describe_precision()}.{unit}"


def format_all_digits(value: Fraction) -> str:
    return f"{Decimal(format_number(value)):f}"


def list_spellings(key: str) -> list[str]:
    """Return `key` and, if it is a number, its other common spellings, for text comparison."""
    if not is_numeric_key(key):
        return [key]
    compact = normalize_text(key).replace(" ", "")
    spellings = [key, compact, compact.replace("%", " %")]
    if to_decimal(value := parse_exact_number(key)) is not None:
        spellings.append(format_number(value))
    return [*dict.fromkeys(spellings)]


def is_long_integer(question: NumberQuestion) -> bool:
    """Return whether the key must be exact to more digits than a float keeps."""
    return question.tolerance < 1 and has_too_many_digits(question.value)


def has_too_many_digits(value: Fraction) -> bool:
    digit_count = count_significant_digits(value)
    # A few trailing zeros may be significant. Many, as in 6.022e23, are not.
    is_long = get_exponent(value) >= FLOAT_DIGITS and digit_count >= FLOAT_DIGITS - 4
    return value.denominator == 1 and is_long
