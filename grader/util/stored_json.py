"""Decodes a stored JSON file, whose `format` key is its version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from grader.util.errors import UserError

Content = TypeVar("Content")


class _FormatHeader(msgspec.Struct):
    format: int


def decode_stored_json(
    content: bytes, content_type: type[Content], version: int, path: Path, repair_advice: str
) -> Content:
    """Raise UserError for another `version`, or, with `repair_advice`, for invalid `content`."""
    try:
        # The version is checked first, since another format's fields may be invalid in this one.
        if (found := msgspec.json.decode(content, type=_FormatHeader).format) != version:
            raise UserError(f"has format {found}, which this Levelcheck cannot read.", path)
        return msgspec.json.decode(content, type=content_type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"is damaged ({error}). {repair_advice}", path) from None
