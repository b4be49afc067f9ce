"""Numeric keys in the forms that Moodle marks correctly.

Moodle compares floats, and widens every tolerance by 1e-14 * max(|key|, 1e-14). It reads only the
leading decimal of a response, so 1/2 is 1 and 50% is 50.
"""

from fractions import Fraction

from grader.study.answer_parsing import normalize_text, parse_exact_number
from grader.study.precision import (
    format_number,
    get_exponent,
    get_rounding_error,
    is_numeric_key,
)
from grader.study.quiz.export_numbers import has_too_many_digits
from grader.study.quiz.typed_questions import NumberQuestion

_MIN_MAGNITUDE = Fraction(1, 10**25)
_MAX_MAGNITUDE = 10**300


def get_scale_exponent(question: NumberQuestion) -> int:
    """Return the power of ten to divide the key by, so that Moodle's floats keep its tolerance."""
    if _is_in_range(question.value) and _is_in_range(question.tolerance):
        return 0
    return get_exponent(question.value or question.tolerance)


def format_numerical_gap(accepted: tuple[str, ...]) -> str | None:
    """Return a cloze NUMERICAL field, or None if one would misgrade a key in `accepted`."""
    alternatives = []
    for key in accepted:
        if not is_numeric_key(key) or {"%", "/"} & set(normalize_text(key)):
            return None
        value, error = parse_exact_number(key), get_rounding_error(key)
        if not _is_in_range(value) or has_too_many_digits(value):
            return None
        alternatives.append(f"={format_number(value)}:{format_number(error)}")
    return "{1:NUMERICAL:" + "~".join(alternatives) + "}"


def _is_in_range(value: Fraction) -> bool:
    return not value or _MIN_MAGNITUDE <= abs(value) <= _MAX_MAGNITUDE
