"""Distinguishing an intended trailing YAML comment from text that ` #` has truncated.

The parser treats both as comments, so this is a heuristic, applied only to prose values.
"""

import json
import re
from collections.abc import Sequence

_SENTENCE_KEYS = {"question", "explanation", "model_answer", "review", "hints", "cloze", "note"}
_PHRASE_KEYS = {"title", "answer", "wrong", "options", "decoys", "front", "back", "typed"}
_PROSE_MAPPINGS = {"pairs", "goals"}
_MIN_SENTENCE_WORDS = 4

_COMMENT = re.compile(r"([ \t]*)#(.*)")
_LINE_END = re.compile(r"[ \t]*$")
# These are compiled on first use, which most files never reach.
_SENTENCE_END = r"[.?!\u3002\uff1f][\"')\]]*$"
_SELF_CONTAINED = r"(?i)[-+]?[0-9][-+0-9.,/e %]*|true|false|yes|no"
_INCOMPLETE_END = (
    r"\S (?:a|an|the|with|by|of|to|in|is|are|and|or|as|at|after|before|does|uses?|using|[-+=])$"
    r"|^(?:[Tt]he|[Ww]ith|[Uu]s(?:e|ing)|[Tt]ype|[Aa]fter|[Bb]efore)$|\w,$|^[^`]*`[^`]*$"
)
_CONTINUATION = r" (?:is|are|signs?|symbols?|characters?|operator|starts|begins)\b"
_GAP_OR_EXPRESSION = r"\[\[|\{\{|\]\]|\}\}"


def split_source_lines(content: bytes) -> list[str]:
    """Return the lines of `content` as the YAML parser numbers them."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    return re.split("\r\n|[\n\r\x85\u2028\u2029]", text)


def find_truncated_text(
    value: str, key_path: Sequence[str], lines: Sequence[str], end_column: int, parent_column: int
) -> tuple[int, str] | None:
    """Return the text that YAML dropped from the unquoted `value`, with its index in `lines`.

    `value` ends at `end_column` of `lines[0]`, and may continue on the next line if that is
    indented beyond `parent_column`. Return None if YAML dropped nothing, or only a comment.
    """
    comment = _COMMENT.match(lines[0], end_column) if lines else None
    is_wrapped = comment is None
    if is_wrapped and len(lines) > 1 and value and _LINE_END.match(lines[0], end_column):
        comment = _COMMENT.match(lines[1])
    if not comment or (is_wrapped and len(comment[1]) <= parent_column):
        return None
    keys = [re.sub("[- ]", "_", key.casefold()) for key in key_path]
    if not _is_prose(keys):
        return None
    separator = "\n" if is_wrapped else comment[1]
    text = comment[2].rstrip()
    is_truncated = _is_truncated(value, keys[-1], separator, text)
    return (int(is_wrapped), f"#{text}") if is_truncated else None


def _is_prose(keys: list[str]) -> bool:
    """Return whether the value at the key path `keys` is natural-language text."""
    if not keys or "values" in keys[:-1]:
        return False
    if keys[-1] == "order":  # steps in a question, but names or a number elsewhere
        return "questions" in keys
    in_prose_mapping = len(keys) > 1 and keys[-2] in _PROSE_MAPPINGS
    return keys[-1] in _SENTENCE_KEYS | _PHRASE_KEYS or in_prose_mapping


def _is_truncated(value: str, key: str, separator: str, comment: str) -> bool:
    """Return whether `comment` reads as the rest of `value`. `separator` precedes its `#`."""
    if re.fullmatch(_SELF_CONTAINED, value):
        return False
    is_aligned = separator not in (" ", "\n")
    if key in ("question", "cloze") and re.search(_GAP_OR_EXPRESSION, comment) and not is_aligned:
        return True
    if re.search(_SENTENCE_END, value):
        return not is_aligned and bool(re.match(_CONTINUATION, comment))
    if is_aligned:  # a comment, unless it is one in quoted Python code and the question goes on
        return key in ("question", "front") and comment.endswith("?")
    ends_sentence = re.search(_SENTENCE_END, comment) and not comment.lstrip()[0].isupper()
    if ends_sentence or re.search(_INCOMPLETE_END, value) or re.match(_CONTINUATION, comment):
        return True
    if not comment.startswith(" "):  # as in "Homework #3"
        return bool(value or comment)
    min_word_count = 2 if key in _SENTENCE_KEYS else _MIN_SENTENCE_WORDS
    return separator == " " and len(value.split()) >= min_word_count
