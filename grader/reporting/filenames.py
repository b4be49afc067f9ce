"""Portable file names for student keys, which may be any text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from hashlib import blake2b

from grader.util.text import escape_unprintable

_UNSAFE_CHARACTERS = re.compile(r'[<>:"/\\|?*~\t\n]|^[-. ]+|[. ]+$')
_WINDOWS_DEVICE_NAME = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE
)
_MAX_STEM_BYTES = 120
_MAX_PREFIX_LENGTH = 40


def assign_file_stems(keys: Collection[str]) -> dict[str, str]:
    """Return a stem for each key that is valid and unique on Linux, Windows and macOS.

    A key that is already such a name is its own stem.
    """
    normalized_counts = Counter(map(_normalize_key, keys))
    stems = {}
    for key in keys:
        normalized = _normalize_key(key)
        is_unique = normalized_counts[normalized] == 1 or key == normalized
        stems[key] = key if is_unique and _is_safe_stem(key) else _create_hashed_stem(key)
    return stems


def _normalize_key(key: str) -> str:
    """Return the form in which a case-insensitive file system compares `key`."""
    return unicodedata.normalize("NFC", key.upper().casefold())


def _is_safe_stem(key: str) -> bool:
    return (
        escape_unprintable(key) == key
        and 0 < len(key.encode()) <= _MAX_STEM_BYTES
        and not _UNSAFE_CHARACTERS.search(key)
        and not _WINDOWS_DEVICE_NAME.match(key)
    )


def _create_hashed_stem(key: str) -> str:
    """Return "PREFIX~DIGEST". No safe key contains a tilde, so it cannot collide with one."""
    prefix = re.sub(r"\W+", "_", key).strip("_")[:_MAX_PREFIX_LENGTH] or "student"
    digest = blake2b(key.encode("utf-8", "surrogatepass"), digest_size=6).hexdigest()
    return f"{prefix}~{digest}"
