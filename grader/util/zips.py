"""Writing zip archives: a student's submission and the Gradescope autograder."""

import io
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.util.files import write_atomically

# The manifest in a submission zip.
MANIFEST_FILENAME = "manifest.json"
MANIFEST_FORMAT_VERSION = 1


def write_zip(
    path: Path, files: Mapping[str, bytes], executable_names: Collection[str] = ()
) -> None:
    """Write `files`, keyed by member name, atomically to a zip at `path`."""
    write_atomically(path, build_zip(files, executable_names))


def build_zip(files: Mapping[str, bytes], executable_names: Collection[str] = ()) -> bytes:
    """Return a zip of `files`. It has no timestamps, so equal files give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix; otherwise, unzip ignores the file modes
            member.external_attr = (0o100755 if name in executable_names else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
