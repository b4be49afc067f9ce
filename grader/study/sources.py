"""Classification of the files in quizzes/ as quizzes or decks."""

import re
from pathlib import Path

from grader.course.model import Course
from grader.course.yaml_file import MAX_BYTES, read_yaml
from grader.util.errors import UserError

_KINDS = {"cards", "questions"}
_UNINDENTED_KEY = re.compile(rb"\n(cards|questions) *:", re.IGNORECASE)


def find_quiz_paths(course: Course) -> dict[str, Path]:
    """Return the paths of the files with a top-level `questions` key, by name."""
    return _find_files_of_kind(course, "questions")


def find_deck_paths(course: Course) -> dict[str, Path]:
    """Return the paths of the files with a top-level `cards` key, by name."""
    return _find_files_of_kind(course, "cards")


def to_source_name(name_or_path: str) -> str:
    """Return the name of the quiz or deck that a command-line argument refers to."""
    return Path(name_or_path).name.removesuffix(".yaml").removesuffix(".yml")


def _find_files_of_kind(course: Course, kind: str) -> dict[str, Path]:
    paths_by_name: dict[str, Path] = {}
    for path in course.find_quiz_files():
        if (first_path := paths_by_name.setdefault(path.stem, path)) != path:
            raise UserError(f"has the same name as {first_path.name}. Rename or remove one.", path)
    return {name: path for name, path in paths_by_name.items() if _detect_kind(path) == kind}


def _detect_kind(path: Path) -> str:
    """Return "cards" or "questions", whichever is a top-level key of the file."""
    # A regex search is much faster than parsing a large deck, and handles every common layout.
    with path.open("rb") as file:
        content = b"\n" + file.read(MAX_BYTES)
    kinds: set[str] = {key.decode().lower() for key in _UNINDENTED_KEY.findall(content)}
    if len(kinds) != 1:
        kinds = _KINDS & {key.casefold() for key in read_yaml(path).get_fields()}
    if not kinds:
        raise UserError("needs a top-level 'questions:' (a quiz) or 'cards:' (a deck).", path, 1)
    if len(kinds) > 1:
        raise UserError("has both 'questions:' and 'cards:'. Give each a file of its own.", path, 1)
    return kinds.pop()
