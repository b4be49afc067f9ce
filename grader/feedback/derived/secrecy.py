"""Recognizes an input that would reveal a graded one."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any

from grader.feedback.case_pool import MAX_TINY_LENGTH, format_case
from grader.feedback.derived.domain import COLLECTION_TYPES, list_items
from grader.runner.value_formatting import MAX_CALL_LENGTH
from grader.sandbox.protocol.api import Case

_MIN_SIMILARITY = 0.75
_MIN_WORD_COUNT = 4  # A text with fewer words is compared by character.
_MAX_SECRET_LENGTH = 2 * MAX_CALL_LENGTH  # No example is long enough to resemble a longer text.
_WORD_PATTERN = re.compile(r"\w+")


class GradedInputs:
    def __init__(self, cases: Iterable[Case], hides_records: bool = False) -> None:
        """With `hides_records`, nested collections are secret too: they may be a file's rows."""
        self._secret_types = (str, *COLLECTION_TYPES) if hides_records else (str,)
        texts = {text for case in cases for text in self._iter_large_texts(case)}
        self._secrets = [_Secret(text) for text in texts if len(text) <= _MAX_SECRET_LENGTH]
        self._verdicts: dict[str, bool] = {}

    def is_revealed_by(self, case: Case) -> bool:
        """Return whether `case`, an argument or a string in it resembles a graded one."""
        return any(map(self._is_secret, self._iter_large_texts(case)))

    def _is_secret(self, text: str) -> bool:
        if text not in self._verdicts:
            words = _WORD_PATTERN.findall(text.lower())
            self._verdicts[text] = any(s.resembles(text.lower(), words) for s in self._secrets)
        return self._verdicts[text]

    def _iter_large_texts(self, case: Case) -> Iterator[str]:
        if len(text := format_case(case)) > MAX_TINY_LENGTH:
            nested = (part for argument in case for part in self._iter_secret_parts(argument))
            parts = [format_case((part,)) for part in (*case, *nested)]
            yield from (part for part in {text, *parts} if len(part) > MAX_TINY_LENGTH)

    def _iter_secret_parts(self, value: Any) -> Iterator[Any]:
        if type(value) in self._secret_types:
            yield value
        if type(value) in COLLECTION_TYPES:
            for item in list_items(value):
                yield from self._iter_secret_parts(item)


class _Secret:
    def __init__(self, text: str) -> None:
        self._text = text.lower()
        self._words = _WORD_PATTERN.findall(self._text)
        self._word_set = {*self._words}
        self._has_words = len(self._words) >= _MIN_WORD_COUNT
        tokens = self._words if self._has_words else [*self._text]
        self._matcher = SequenceMatcher(None, [], tokens, autojunk=False)

    def resembles(self, text: str, words: list[str]) -> bool:
        """Return whether `text` contains this secret, reorders it, or differs in a few tokens."""
        if self._text[1:-1] in text:
            return True
        if len(self._word_set) >= _MIN_WORD_COUNT and self._word_set == {*words}:
            return True
        matcher = self._matcher
        matcher.set_seq1(words if self._has_words else [*text])
        bounds = matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio
        return all(get_ratio() >= _MIN_SIMILARITY for get_ratio in bounds)
