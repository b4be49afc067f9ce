"""Files that must survive a crash, and portable names for them."""

import os
import re
import secrets
from hashlib import blake2b
from pathlib import Path

# Lower case only, because a file system may ignore case. The exclusions are Windows devices.
_PORTABLE_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}")


def encode_filename(name: str) -> str:
    """Return `name` if it is a portable file name, and otherwise "PREFIX~DIGEST"."""
    if _PORTABLE_NAME.fullmatch(name):
        return name
    prefix = re.sub(r"[^a-z0-9]+", "_", name.lower())[:40]
    return f"{prefix}~{blake2b(name.encode(), digest_size=8).hexdigest()}"


def write_durably(path: Path, content: bytes) -> None:
    """Replace `path` atomically, and flush it and any new parent directories to the disk."""
    new_directories = [directory for directory in path.parents if not directory.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with temporary_path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
    if os.name == "posix":  # Windows cannot open a directory.
        for child in (path, *new_directories):
            descriptor = os.open(child.parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
