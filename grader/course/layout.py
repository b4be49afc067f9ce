"""The names of a course's directories, and the mapping between module and file names."""

from pathlib import Path

from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX

EXERCISES_DIRECTORY = "exercises"
SOLUTIONS_DIRECTORY = "solutions"
QUIZZES_DIRECTORY = "quizzes"
REVIEWS_DIRECTORY = "reviews"
STATE_DIRECTORY = ".levelcheck"
CONTENT_DIRECTORIES = (EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY, QUIZZES_DIRECTORY)

# Inside exercises/
CHECKS_DIRECTORY = "checks"
PICTURES_DIRECTORY = "pictures"
ABOUT_DIRECTORY = "about"
PRACTICE_DIRECTORY = "practice"
LESSONS_DIRECTORY = "lessons"
RESERVED_DIRECTORIES = (
    CHECKS_DIRECTORY,
    PICTURES_DIRECTORY,
    ABOUT_DIRECTORY,
    PRACTICE_DIRECTORY,
    LESSONS_DIRECTORY,
)

# Inside solutions/NAME/
MISTAKES_DIRECTORY = "mistakes"


def to_filename(module_name: str) -> str:
    return f"{module_name}.py"


def find_source_path(directory: Path, filename: str) -> Path:
    """Return the path of the module `filename`, or of its notebook if only that exists."""
    path = directory / filename
    if not path.exists() and (notebook_path := path.with_suffix(NOTEBOOK_SUFFIX)).is_file():
        return notebook_path
    return path


def to_module_name(filename: str) -> str:
    return filename.removesuffix(".py")
