"""Numeric keys in the forms that Canvas marks correctly.

Canvas's quiz page rounds a typed number to 4 decimal places, and its importer stores floats.
"""

from fractions import Fraction

from grader.study.precision import FLOAT_DIGITS, get_exponent, get_unit, round_half_up
from grader.study.quiz.export_numbers import is_long_integer
from grader.study.quiz.typed_questions import NumberQuestion

_INPUT_DECIMALS = 4
_INPUT_ROUNDING_ERROR = get_unit(_INPUT_DECIMALS) / 2


def find_scale_exponent(question: NumberQuestion) -> int | None:
    """Return the power of ten in whose units Canvas can mark the key, or None if there is none."""
    if is_long_integer(question):
        return None
    finest_exponent = (
        get_exponent(question.tolerance * 2) if question.tolerance else -question.decimals
    )
    for exponent in (0, get_exponent(question.value), finest_exponent + _INPUT_DECIMALS):
        scale = get_unit(exponent)
        if _survives_input_rounding(question.value * scale, question.tolerance * scale):
            return exponent
    return None


def _survives_input_rounding(value: Fraction, tolerance: Fraction) -> bool:
    if abs(value) + tolerance >= 10**FLOAT_DIGITS:
        return False
    if not tolerance:
        return round_half_up(value, _INPUT_DECIMALS) == value
    return tolerance >= max(_INPUT_ROUNDING_ERROR, abs(value) / 10 ** (FLOAT_DIGITS + 1))
