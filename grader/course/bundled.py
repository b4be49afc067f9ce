"""The course and the exercise template that ship in the package, and copying them out."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.course.layout import CONTENT_DIRECTORIES, SOLUTIONS_DIRECTORY
from grader.util.errors import UserError

PACKAGE_DIRECTORY = Path(__file__).parent.parent
INSTALLED_COURSE_DIRECTORY = PACKAGE_DIRECTORY / "bundled"
TEMPLATE_DIRECTORY = PACKAGE_DIRECTORY / "course" / "template"


def is_handout_engine() -> bool:
    """Return whether this is the copy of the package that a handout installs."""
    return not TEMPLATE_DIRECTORY.is_dir()


def create_handout_engine_error(missing_content: str) -> UserError:
    """Return the error for a command that needs `missing_content`, which handouts omit."""
    return UserError(
        f"This grader came with a handout, so it has no {missing_content}. To work on the "
        "handout, go into its directory and run `grader`. To write or grade a course, install "
        "Levelcheck itself."
    )


def iter_visible_files(directory: Path) -> Iterator[Path]:
    """Yield the files under `directory` in a stable order, except hidden files and caches.

    Symbolic links to directories are not followed.
    """
    for parent, subdirectories, filenames in os.walk(directory):
        subdirectories[:] = sorted(
            name for name in subdirectories if not name.startswith(".") and name != "__pycache__"
        )
        yield from (Path(parent, name) for name in sorted(filenames) if not name.startswith("."))


def read_bundled_course() -> dict[str, bytes]:
    """Return the contents of the bundled course's files, by relative path."""
    # A wheel has the course inside the package; in a checkout it is the repository root.
    is_installed = (INSTALLED_COURSE_DIRECTORY / SOLUTIONS_DIRECTORY).is_dir()
    root = INSTALLED_COURSE_DIRECTORY if is_installed else PACKAGE_DIRECTORY.parent
    if is_handout_engine() or not (root / SOLUTIONS_DIRECTORY).is_dir():
        raise create_handout_engine_error("course to copy")
    paths = [root / "course.yaml"]
    for directory_name in CONTENT_DIRECTORIES:
        paths += iter_visible_files(root / directory_name)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def write_new_files(root: Path, files: Mapping[str, bytes], conflict_advice: str) -> None:
    """Write all of `files` under `root`, or none of them.

    Raises UserError, ending in `conflict_advice`, if one of the paths already exists.
    """
    for name in files:
        if os.path.lexists(root / name):
            message = f"already exists, so nothing was written. {conflict_advice}"
            raise UserError(message, root / name)
    created_paths: list[Path] = []
    try:
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                created_paths.append(path)
                file.write(content)
    except BaseException:
        for path in created_paths:
            path.unlink()
        raise
