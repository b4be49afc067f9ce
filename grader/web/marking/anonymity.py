"""Removes a student's name and IDs from the text and the file names that a marker sees."""

import builtins
import keyword
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from grader.results.records import StudentRecord

Mask = Callable[[str], str]

# A word, so that code and locations still parse.
_REPLACEMENT = "HIDDEN"
_PYTHON_WORDS = {word.lower() for word in (*keyword.kwlist, *dir(builtins))}
_MIN_WORD_LENGTH = 3
_MIN_NUMBER_LENGTH = 5


def create_mask(key: str, record: StudentRecord) -> Mask:
    """Return a function that hides the student in a text. It keeps the number of lines."""
    # A submitted file's name is free text, so it is replaced whole by the exercise's.
    filenames = {}
    for graded_name, source_path in record.source_paths.items():
        graded, submitted = PurePosixPath(graded_name), PurePosixPath(source_path)
        if graded.stem != submitted.stem and submitted.suffix:
            filenames[submitted.name] = graded.stem + submitted.suffix
    words = [word for word in re.findall(r"[^\W\d_]+", record.name or key) if len(word) > 1]
    identifiers = {key, *record.ids.values()}
    identifiers |= {text.partition("@")[0] for text in identifiers}
    patterns = [re.escape(text) for text in sorted(filter(_is_distinctive, identifiers))[::-1]]
    if len(words) > 1:
        orders = (words, [words[-1], *words[:-1]], [*words[1:], words[0]])
        patterns[:0] = ["[ ,._'-]*".join(map(re.escape, order)) for order in orders]
    # One part of a name is hidden only if capitalized: `mark` and `page` are also variables.
    parts = {form for word in words for form in (word.capitalize(), word.upper())}
    patterns += [f"(?-i:{re.escape(part)})" for part in parts if _is_distinctive(part)]
    # An underscore separates words here, as in quill_helpers.py.
    name_pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns) or '(?!)'})(?![^\W_])", re.I)

    def mask(text: str) -> str:
        for submitted_name, graded_name in filenames.items():
            text = text.replace(submitted_name, graded_name)
        return name_pattern.sub(_REPLACEMENT, text)

    return mask


def _is_distinctive(text: str) -> bool:
    """Return whether `text` can be hidden without hiding ordinary code."""
    min_length = _MIN_NUMBER_LENGTH if text.isdigit() else _MIN_WORD_LENGTH
    return len(text) >= min_length and text.isprintable() and text.lower() not in _PYTHON_WORDS
