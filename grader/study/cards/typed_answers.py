"""Checking of typed answers to cards. The result is only the suggested rating."""

import re

from grader.study.answer_parsing import is_number, normalize_phrase, parse_exact_number
from grader.study.cards.model import Card
from grader.study.precision import get_unit, is_equal_number, is_numeric_key
from grader.study.value_matching import is_equal_value

# 0.278 matches any value that rounds to it, but 0.5 is exact.
_ROUNDED_DECIMALS = re.compile(r"\.([0-9]{3,})$")


def is_correct_answer(answer: str, card: Card) -> bool:
    return any(_is_match(answer, accepted) for accepted in card.accepted.split("\n"))


def _is_match(answer: str, accepted: str) -> bool:
    if is_equal_value(answer, accepted, _is_matching_number):
        return True
    is_numeric = is_number(answer) and is_numeric_key(accepted)
    return (
        bool(answer) and not is_numeric and normalize_phrase(answer) == normalize_phrase(accepted)
    )


def _is_matching_number(answer: str, accepted: str) -> bool:
    if "/" not in accepted and (rounded := _ROUNDED_DECIMALS.search(accepted)):
        difference = abs(parse_exact_number(answer) - parse_exact_number(accepted))
        return difference <= get_unit(len(rounded[1])) / 2
    return is_equal_number(answer, accepted)
