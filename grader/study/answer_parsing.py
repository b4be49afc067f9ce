"""Parsing and normalization of typed answers, shared by quizzes and cards."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation
from fractions import Fraction

_PUNCTUATION_TABLE = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u2044\u2215\u00f7"), "/"),
    **dict.fromkeys(map(ord, "\u2018\u2019"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"), ""),
}
_DECIMAL_PATTERN = r"([+-]?)((?:[0-9][0-9., ']*|[.,][0-9]+))(e[+-]?0*[0-9]{1,4})?"
_THOUSANDS_PATTERN = r"[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\1[0-9]{3})*(?=(?!\1)[.,][0-9]+$|$)"
_NOT_A_NUMBER_MESSAGE = "That is not one number. Write it like 0.25, 1/4 or 25%."


class AnswerParseError(ValueError):
    """Input that cannot be parsed. The student is prompted again, and it is never scored."""


class AmbiguousNumberError(AnswerParseError):
    """A number whose comma may be a thousands separator or a decimal separator."""


def normalize_text(text: str) -> str:
    """Return `text` with spaces, dashes, quotes and digits normalized to ASCII."""
    # NFKC would merge a superscript or a fraction with the preceding digit: 2² becomes 22.
    separated = re.sub("[\u00b2\u00b3\u00b9\u2070-\u2079]+", r"^\g<0>", text)
    separated = re.sub("(?<=[0-9])(?=[\u00bc-\u00be\u2150-\u215e])", " ", separated)
    return " ".join(unicodedata.normalize("NFKC", separated).translate(_PUNCTUATION_TABLE).split())


def normalize_phrase(text: str) -> str:
    """Return `text` without case, leading article, final punctuation and word separators."""
    # The ! of 5! or n! is a factorial, and stays.
    phrase = normalize_text(text).casefold()
    phrase = re.sub(r"^(?:the|an?) (?=\w)|(?<=\w)\.$|(?<=[^\W\d]{2})!$", "", phrase)
    phrase = re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d])|(?<=[^\W\d])-(?=[^\W\d]{2})", "", phrase)
    return re.sub(r"(?<!\d) | (?!\d)", "", phrase)


def parse_number(answer: str) -> float:
    """Return the nearest float, for settings. Answers are compared with `parse_exact_number`."""
    try:
        return float(parse_exact_number(answer))
    except OverflowError:
        raise AnswerParseError(_NOT_A_NUMBER_MESSAGE) from None


def parse_exact_number(answer: str) -> Fraction:
    """Parse a decimal, a fraction or a percentage, or raise AnswerParseError."""
    text = normalize_text(answer).lower().removeprefix("=")
    numerator, slash, denominator = text.removesuffix("%").partition("/")
    divisor = _parse_decimal(denominator) if slash else 1
    if not divisor:
        raise AnswerParseError(_NOT_A_NUMBER_MESSAGE)
    number = _parse_decimal(numerator) / divisor
    return number / 100 if text.endswith("%") else number


def is_number(answer: str) -> bool:
    try:
        parse_exact_number(answer)
    except AnswerParseError:
        return False
    return True


def _parse_decimal(text: str) -> Fraction:
    match = re.fullmatch(_DECIMAL_PATTERN, re.sub(r"^([+-]) ", r"\1", text.strip()))
    if not match:
        raise AnswerParseError(_NOT_A_NUMBER_MESSAGE)
    sign, digits, exponent = match.groups("")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
        as_integer, as_decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise AmbiguousNumberError(
            f"{digits} can be read two ways. Write {as_integer} or {as_decimal}."
        )
    if not re.fullmatch(r"[0-9]*\.[0-9]*", digits) and (
        grouped := re.match(_THOUSANDS_PATTERN, digits)
    ):
        digits = digits.replace(grouped[1], "")
    try:
        return Fraction(Decimal(sign + digits.replace(",", ".") + exponent))
    except InvalidOperation:
        raise AnswerParseError(_NOT_A_NUMBER_MESSAGE) from None
