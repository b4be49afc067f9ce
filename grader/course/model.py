"""Finding a course and loading it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.assignments import (
    Assignment,
    read_assignments,
    read_course_policy,
    read_exercise_names,
)
from grader.course.deadlines import POLICY_KEYS, GradingPolicy
from grader.course.exercise import Exercise, load_exercise
from grader.course.layout import (
    ABOUT_DIRECTORY,
    CHECKS_DIRECTORY,
    EXERCISES_DIRECTORY,
    MISTAKES_DIRECTORY,
    QUIZZES_DIRECTORY,
    RESERVED_DIRECTORIES,
    SOLUTIONS_DIRECTORY,
    STATE_DIRECTORY,
    to_module_name,
)
from grader.course.lms_sites import LMS_NAMES, LmsSite, read_lms_sites
from grader.course.misnamed import reject_misnamed_files
from grader.course.yaml_file import YamlNode, read_yaml
from grader.util.errors import UserError
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX, read_source
from grader.util.source import find_imports
from grader.util.text import format_suggestion

_SETTINGS_FILENAMES = ("course.yaml", "course.yml")
_SETTINGS_KEYS = (
    *("title", "order", "libraries", "practice", "new_cards_per_day", "assignments"),
    *("timezone", "slip_days", "drop_lowest", "weight"),
    *POLICY_KEYS,
    *LMS_NAMES,
)
_NON_PACKAGE_DIRECTORIES = (*RESERVED_DIRECTORIES, "venv")
_DEFAULT_NEW_CARDS_PER_DAY = 20


class MissingStubError(UserError):
    """`exercise` has a hidden suite but no file in exercises/. `grader reset` can restore it."""

    def __init__(self, exercise: Exercise) -> None:
        message = f"is missing, but {SOLUTIONS_DIRECTORY}/{exercise.name} tests it."
        super().__init__(message, exercise.stub_path)
        self.exercise = exercise


@dataclass(frozen=True)
class Course:
    """A course directory or a handout, with the settings from its course.yaml."""

    root: Path
    title: str
    exercises: dict[str, Exercise]  # by name, in the recommended order
    assignments: dict[str, Assignment]
    libraries: tuple[str, ...]  # what students may import, besides the standard library
    includes_practice: bool  # whether a handout includes practice data
    new_cards_per_day: int
    policy: GradingPolicy  # applies when no assignment is named
    slip_days: int = 0  # each student's allowance for the term
    drop_lowest: int = 0  # the number of assignments that a student's total omits
    lms_sites: dict[str, LmsSite] = field(default_factory=dict, compare=False)  # top-level blocks

    @property
    def has_solutions(self) -> bool:
        return (self.root / SOLUTIONS_DIRECTORY).is_dir()

    @property
    def state_directory(self) -> Path:
        """The directory of a student's history. It is inside the course, so that both move."""
        return self.root / STATE_DIRECTORY

    @property
    def original_support_directory(self) -> Path:
        """The directory in which a handout keeps unmodified copies of its support modules."""
        return self.root / EXERCISES_DIRECTORY / ABOUT_DIRECTORY

    def find_code_files(self) -> dict[str, Path]:
        """Return the Python files in exercises/ and its packages, by path relative to it.

        An exercise's notebook is listed as NAME.py.
        """
        directory = self.root / EXERCISES_DIRECTORY
        paths = [*directory.glob("[!.]*.py")]
        for subdirectory in filter(_is_package_directory, directory.glob("*/")):
            paths += subdirectory.rglob("[!.]*.py")
        paths_by_name = {path.relative_to(directory).as_posix(): path for path in paths}
        paths_by_name |= {e.filename: e.stub_path for e in self.exercises.values()}
        return {name: path for name, path in sorted(paths_by_name.items()) if path.is_file()}

    def read_student_code(self) -> dict[str, bytes]:
        return {name: read_source(path) for name, path in self.find_code_files().items()}

    def find_support_modules(self) -> dict[str, Path]:
        """Return the code files that are not stubs. Any solution may import them."""
        return {
            name: path
            for name, path in self.find_code_files().items()
            if not name.startswith(("_", f"{MISTAKES_DIRECTORY}/"))
            and to_module_name(name) not in self.exercises
        }

    def create_state_directory(self) -> Path:
        """Create `state_directory`, ignored by Git, if it does not exist, and return it."""
        self.state_directory.mkdir(exist_ok=True)
        gitignore_path = self.state_directory / ".gitignore"
        if not gitignore_path.exists():
            gitignore_path.write_text("*\n", "utf-8")
        return self.state_directory

    def get_exercise(self, name: str) -> Exercise:
        """Return the exercise `name`, which may also be a file path. Raises UserError."""
        module_name = to_module_name(Path(name).name.removesuffix(NOTEBOOK_SUFFIX))
        if module_name not in self.exercises:
            suggestion = format_suggestion(module_name, [*self.exercises])
            raise UserError(f"There is no exercise '{name}'. {suggestion}")
        return self.exercises[module_name]

    def select_exercises(self, names: Iterable[str]) -> list[Exercise]:
        """Return the named exercises without duplicates, or all of them if `names` is empty."""
        return [*dict.fromkeys(map(self.get_exercise, names))] or [*self.exercises.values()]

    def find_imported_libraries(self, sources: Iterable[bytes]) -> tuple[str, ...]:
        """Return the allowed libraries that `sources` import, so that they can be preloaded."""
        names = [name.encode() for name in self.libraries]
        imported_modules = {
            module
            for source in sources
            if any(name in source for name in names)  # Parsing is slow, and most files import none.
            for module in find_imports(source)
        }
        return tuple(name for name in self.libraries if name in imported_modules)

    def find_quiz_files(self) -> list[Path]:
        """Return the paths of all quizzes and decks, sorted."""
        directory = self.root / QUIZZES_DIRECTORY
        return sorted([*directory.glob("[!.]*.yaml"), *directory.glob("[!.]*.yml")])

    def get_assignment(self, name: str | None) -> Assignment:
        """Return the assignment `name` or, for None, one that covers the whole course."""
        if name is None:
            quiz_names = tuple(path.stem for path in self.find_quiz_files())
            return Assignment("", self.title, tuple(self.exercises), quiz_names, self.policy)
        if name not in self.assignments:
            suggestion = format_suggestion(name, [*self.assignments])
            raise UserError(f"There is no assignment '{name}'. {suggestion}")
        return self.assignments[name]


def find_course(directory: Path | None = None, allow_empty: bool = False) -> Course:
    """Load the course in `directory` or, for None, the nearest at or above the working directory.

    If there is none, return an empty course if `allow_empty`, and otherwise raise UserError.
    """
    return load_course(find_course_root(directory, allow_empty))


def find_course_root(directory: Path | None = None, allow_empty: bool = False) -> Path:
    """Return the directory that `find_course` loads."""
    start = (directory or Path.cwd()).resolve()
    marker_names = (EXERCISES_DIRECTORY, QUIZZES_DIRECTORY, *_SETTINGS_FILENAMES)
    for root in [start] if directory else [start, *start.parents]:
        if any((root / name).exists() for name in marker_names):
            return root
    if allow_empty:
        return start
    raise UserError(
        f"There is no course in {start}: a course has an exercises directory. "
        "Go into one, name one with --course DIR, or make one with `grader init DIR`."
    )


def load_course(root: Path, read_settings: Callable[[Path], YamlNode] = read_yaml) -> Course:
    """Load the course in `root`. Raises UserError for invalid settings or a misnamed file."""
    root = root.resolve()
    reject_misnamed_files(root)
    settings_paths = [root / name for name in _SETTINGS_FILENAMES if (root / name).is_file()]
    fields = read_settings(settings_paths[0]).get_fields(_SETTINGS_KEYS) if settings_paths else {}
    names = _find_exercise_names(root)
    assignments = read_assignments(fields, names)
    ordered_names = [
        *(read_exercise_names(fields["order"], names) if "order" in fields else ()),
        *(name for assignment in assignments.values() for name in assignment.exercises),
        *names,
    ]
    new_cards = fields.get("new_cards_per_day")
    return Course(
        root=root,
        title=fields["title"].get_text() if "title" in fields else root.name,
        exercises={
            name: load_exercise(root, name, read_settings) for name in dict.fromkeys(ordered_names)
        },
        assignments=assignments,
        libraries=("numpy", *(fields["libraries"].get_texts() if "libraries" in fields else ())),
        includes_practice=fields["practice"].get_boolean() if "practice" in fields else True,
        new_cards_per_day=new_cards.get_integer(0) if new_cards else _DEFAULT_NEW_CARDS_PER_DAY,
        policy=read_course_policy(fields, assignments),
        slip_days=fields["slip_days"].get_integer(0) if "slip_days" in fields else 0,
        drop_lowest=fields["drop_lowest"].get_integer(0) if "drop_lowest" in fields else 0,
        lms_sites=read_lms_sites(fields, {}),
    )


def _is_package_directory(directory: Path) -> bool:
    return (
        directory.name.isidentifier()
        and directory.name not in _NON_PACKAGE_DIRECTORIES
        and not (directory / "pyvenv.cfg").exists()
    )


def _find_exercise_names(root: Path) -> list[str]:
    """Return the sorted names of the stubs that have public checks or a solution directory.

    Any other Python file in exercises/ is a support module.
    """
    exercises_directory = root / EXERCISES_DIRECTORY
    solutions_directory = root / SOLUTIONS_DIRECTORY
    stub_names = _list_stems(exercises_directory, ".py")
    stub_names |= _list_stems(exercises_directory, NOTEBOOK_SUFFIX)
    check_names = _list_stems(exercises_directory / CHECKS_DIRECTORY, ".py")
    names_with_checks = {name for name in stub_names if f"test_{name}" in check_names}
    if not solutions_directory.is_dir():
        # An exercise whose file the student has renamed or deleted is reported as missing.
        names_with_settings = _list_stems(exercises_directory / ABOUT_DIRECTORY, ".yaml")
        return sorted(names_with_checks | names_with_settings)
    with os.scandir(solutions_directory) as entries:
        solution_names = {
            entry.name for entry in entries if entry.is_dir() and entry.name[0] not in "_."
        }
    for name in sorted(solution_names - stub_names):
        exercise = Exercise(name, root)
        if exercise.find_hidden_tests():
            raise MissingStubError(exercise)
    return sorted(names_with_checks | (stub_names & solution_names))


def _list_stems(directory: Path, suffix: str) -> set[str]:
    """Return the names in `directory` that end in `suffix`, without it. Skips `_*` and `.*`."""
    # Faster than Path.glob, and every command runs this.
    names = os.listdir(directory) if directory.is_dir() else []
    return {
        name.removesuffix(suffix) for name in names if name.endswith(suffix) and name[0] not in "_."
    }
