"""Recovers a file's original name from what browsers, editors and an LMS made of it."""

import re
import unicodedata
from functools import lru_cache

from grader.util.text import find_nearest_name

SHEETS_DIRECTORY = "answers"

_PYTHON_SUFFIX_PATTERN = re.compile(
    r"(?:\.py|\.ipynb)(?:[ _-]*\(?\d+\)?)?(?:\.py|\.txt|\.json|\.ipynb)*$"
)
# "Copy of x", "x (1)", "x-2", "x - Copy" and "x-UUID".
_COPY_AFFIX_PATTERN = re.compile(
    r"^copy[ _]of[ _]|(?:[ _]*\(\d+\)|[- ]\d{1,3}|[ _-]+copy|-[0-9a-f]{8}(?:-[0-9a-f]+){4})$"
)
_MAX_STEM_COUNT = 6


def normalize_name(name: str) -> str:
    """Return "splitsearch" for "Split-Search", "split_search" and "SplitSearch"."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def get_python_stems(filename: str) -> tuple[str, ...]:
    """Return the possible original stems of a Python file or notebook, or () for another file."""
    stem, suffix_count = _PYTHON_SUFFIX_PATTERN.subn("", filename.lower().strip())
    return _get_original_stems(stem) if suffix_count else ()


def get_json_stems(filename: str) -> tuple[str, ...]:
    """Return the possible original stems of a JSON file, or () for another file."""
    stem, _, suffix = filename.lower().rpartition(".")
    return _get_original_stems(stem) if suffix == "json" else ()


def get_sheet_path(quiz: str) -> str:
    """Return the path of the answer sheet for `quiz` in a submission zip."""
    return f"{SHEETS_DIRECTORY}/{quiz}.json"


def strip_copy_affix(filename: str) -> str:
    """Return "data.csv" for "data-1.csv", which is how Canvas renames a second upload."""
    stem, dot, suffix = filename.rpartition(".")
    return _COPY_AFFIX_PATTERN.sub("", stem, count=1) + dot + suffix


def is_python_code(filename: str) -> bool:
    """Return whether `filename` names a Python file or a notebook."""
    return bool(get_python_stems(filename))


def is_notebook(filename: str) -> bool:
    return ".ipynb" in filename.lower() and not filename.lower().endswith(".py")


def is_similar_name(filename: str, exercise: str) -> bool:
    """Return whether `filename` contains or misspells `exercise`, as ada_gini.py and ginni.py."""
    stem = normalize_name(filename.rpartition(".")[0] or filename)
    expected_stem = normalize_name(exercise)
    return expected_stem in stem or find_nearest_name(stem, [expected_stem]) is not None


def _get_original_stems(stem: str) -> tuple[str, ...]:
    """Return `stem` and each result of removing one more copy affix, all normalized."""
    stems = [stem]
    while len(stems) < _MAX_STEM_COUNT and _COPY_AFFIX_PATTERN.search(stems[-1]):
        stems.append(_COPY_AFFIX_PATTERN.sub("", stems[-1], count=1))
    return tuple(map(normalize_name, stems))
