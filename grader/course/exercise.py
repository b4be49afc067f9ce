"""An exercise: the paths of its files, its settings and its known mistakes."""

import ast
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from grader.course.layout import (
    ABOUT_DIRECTORY,
    CHECKS_DIRECTORY,
    EXERCISES_DIRECTORY,
    MISTAKES_DIRECTORY,
    PICTURES_DIRECTORY,
    PRACTICE_DIRECTORY,
    SOLUTIONS_DIRECTORY,
    find_source_path,
    to_filename,
)
from grader.course.pytest_settings import find_pytest_settings
from grader.course.yaml_file import YamlNode, read_yaml
from grader.util.errors import UserError
from grader.util.notebooks.conversion import read_source
from grader.util.source import is_main_guard, parse_source, try_parse_source

if TYPE_CHECKING:  # Most exercises have no rubric, and every command imports this module.
    from grader.course.rubric import Rubric

ADVICE_PLACEHOLDER_PREFIX = "TODO"
_SETTINGS_KEYS = (
    "title",
    "points",
    "goal",
    "cards",
    "quiz",
    "hints",
    "limits",
    "forbid",
    "isolation",
    "show_test_messages",
    "rubric",
    "extra_credit",
)


class Isolation(StrEnum):
    """Where a solution runs, relative to the tests."""

    SEPARATE_PROCESS = "separate_process"
    SAME_PROCESS = "same_process"


@dataclass(frozen=True)
class Mistake:
    """A known wrong solution. Its file defines only the functions that it gets wrong."""

    name: str
    path: Path
    advice: str  # the file's docstring; empty if that is a placeholder
    cards: tuple[str, ...]  # card IDs
    is_student_written: bool = False  # if true, it may run only in a confined guest

    def apply_to(self, reference: bytes) -> bytes:
        """Return `reference` with this mistake's definitions at its end, or above a main guard."""
        source = self.path.read_bytes().removeprefix(BOM_UTF8)
        # A __future__ import is a syntax error anywhere but at the top of a file.
        source = re.sub(rb"(?m)^from __future__ .*", b"", source)
        lines, tree = reference.splitlines(keepends=True), try_parse_source(reference)
        if tree and tree.body and is_main_guard(guard := tree.body[-1]):
            index = guard.lineno - 1
            return b"".join([*lines[:index], source, b"\n", *lines[index:]])
        return reference + b"\n" + source


@dataclass(frozen=True)
class Exercise:
    """An exercise of the course at `root`, with the settings from its exercise.yaml."""

    name: str
    root: Path
    title: str = ""
    points: float = 10.0  # of the tests; the rubric's points are in addition
    goal: str = ""
    cards: tuple[str, ...] = ()
    quiz: str = ""
    hints: tuple[str, ...] = ()
    cpu_seconds: float = 1.0
    memory_mb: int = 512
    forbidden_imports: tuple[str, ...] = ()
    forbidden_calls: tuple[str, ...] = ()
    isolation: Isolation = Isolation.SEPARATE_PROCESS
    show_test_messages: bool | None = None  # None if the setting is absent
    rubric: "Rubric" = ()
    has_tests: bool = True  # false if the rubric alone gives its marks; `points` is then 0
    is_extra_credit: bool = False  # if true, it adds to a total but not to the total's maximum

    @property
    def max_score(self) -> float:
        """The points of the tests and of the rubric."""
        from grader.course.rubric import compute_max_score

        return self.points + compute_max_score(self.rubric)

    @property
    def filename(self) -> str:
        return to_filename(self.name)

    @property
    def stub_path(self) -> Path:
        """The path of NAME.py or NAME.ipynb. `read_stub` returns the source of either."""
        return find_source_path(self.root / EXERCISES_DIRECTORY, self.filename)

    @property
    def checks_path(self) -> Path:
        return self.root / EXERCISES_DIRECTORY / CHECKS_DIRECTORY / f"test_{self.filename}"

    @property
    def picture_path(self) -> Path:
        return self.root / EXERCISES_DIRECTORY / PICTURES_DIRECTORY / self.filename

    @property
    def public_settings_path(self) -> Path:
        """The path of the settings in a handout, which has no solutions directory."""
        return self.root / EXERCISES_DIRECTORY / ABOUT_DIRECTORY / f"{self.name}.yaml"

    @property
    def practice_path(self) -> Path:
        return self.root / EXERCISES_DIRECTORY / PRACTICE_DIRECTORY / f"{self.name}.json"

    @property
    def solution_directory(self) -> Path:
        return self.root / SOLUTIONS_DIRECTORY / self.name

    @property
    def reference_path(self) -> Path:
        return find_source_path(self.solution_directory, self.filename)

    def read_stub(self) -> bytes:
        return read_source(self.stub_path)

    def read_reference(self) -> bytes:
        return read_source(self.reference_path)

    def find_hidden_tests(self) -> list[Path]:
        """Return the paths of the hidden suite's test modules and doctest files, sorted."""
        directory = self.solution_directory
        paths = find_pytest_settings(directory).find_test_files(directory)
        return [path for path in paths if path != self.reference_path and path.stem != "conftest"]

    def load_mistakes(self) -> list[Mistake]:
        """Return the known mistakes. Raises UserError if one has a syntax error."""
        paths = self.solution_directory.glob(f"{MISTAKES_DIRECTORY}/[!_.]*.py")
        return [_read_mistake(path) for path in sorted(paths)]


def load_exercise(
    root: Path, name: str, read_settings: Callable[[Path], YamlNode] = read_yaml
) -> Exercise:
    """Return the exercise `name`, with default settings if it has no settings file."""
    exercise = Exercise(name, root, title=name)
    # These are strings because building Paths would dominate the load time of a large course.
    for relative_path in (
        f"{SOLUTIONS_DIRECTORY}/{name}/exercise.yaml",
        f"{SOLUTIONS_DIRECTORY}/{name}/exercise.yml",
        f"{EXERCISES_DIRECTORY}/{ABOUT_DIRECTORY}/{name}.yaml",
    ):
        if os.path.isfile(f"{root}/{relative_path}"):
            return _apply_settings(exercise, read_settings(root / relative_path))
    return exercise


def _apply_settings(defaults: Exercise, settings: YamlNode) -> Exercise:
    fields = settings.get_fields(_SETTINGS_KEYS)
    empty = YamlNode("", settings.path, settings.line)
    limits = fields.get("limits", empty).get_fields(("seconds", "memory_mb"))
    forbidden = fields.get("forbid", empty).get_fields(("imports", "calls"))
    seconds, memory_mb = limits.get("seconds"), limits.get("memory_mb")
    show_test_messages = fields.get("show_test_messages")
    exercise = replace(
        defaults,
        title=fields.get("title", empty).get_text() or defaults.title,
        points=fields["points"].get_number(0, 10**6) if "points" in fields else defaults.points,
        goal=fields.get("goal", empty).get_text(),
        cards=fields.get("cards", empty).get_texts(),
        quiz=fields.get("quiz", empty).get_text(),
        hints=fields.get("hints", empty).get_texts(),
        cpu_seconds=seconds.get_number(0.05, 600) if seconds else defaults.cpu_seconds,
        memory_mb=int(memory_mb.get_number(32, 65536)) if memory_mb else defaults.memory_mb,
        forbidden_imports=_read_dotted_names(forbidden.get("imports", empty)),
        forbidden_calls=_read_dotted_names(forbidden.get("calls", empty)),
        isolation=_read_isolation(fields["isolation"])
        if "isolation" in fields
        else defaults.isolation,
        show_test_messages=show_test_messages.get_boolean() if show_test_messages else None,
        is_extra_credit="extra_credit" in fields and fields["extra_credit"].get_boolean(),
    )
    if "rubric" in fields:
        return _add_rubric(exercise, fields["rubric"], fields.get("points"))
    return exercise


def _add_rubric(exercise: Exercise, node: YamlNode, points_node: YamlNode | None) -> Exercise:
    """Return `exercise` with the rubric in `node`. Without a hidden suite, tests get no points."""
    from grader.course.rubric import compute_max_score, read_rubric

    if not (rubric := read_rubric(node)):
        return exercise
    exercise = replace(exercise, rubric=rubric)
    if not exercise.solution_directory.is_dir():  # A handout has `points` only if there are tests.
        return exercise if points_node else replace(exercise, points=0.0, has_tests=False)
    if exercise.find_hidden_tests():
        return exercise
    rubric_points = compute_max_score(exercise.rubric)
    if points_node and exercise.points not in (0, rubric_points):
        raise points_node.create_error(
            f"`points` is {exercise.points:g}, but there are no hidden tests, and the rubric has "
            f"{rubric_points:g} points. Remove `points`, or add test_{exercise.filename}."
        )
    return replace(exercise, points=0.0, has_tests=False)


def _read_isolation(node: YamlNode) -> Isolation:
    value = re.sub(r"[ -]", "_", node.get_text().strip().lower())
    if value not in [*Isolation]:
        raise node.create_error(
            f"'{node.get_text()}' is not an isolation. Write {' or '.join(Isolation)}."
        )
    return Isolation(value)


def _read_dotted_names(node: YamlNode) -> tuple[str, ...]:
    """Return the Python names in `node`. Accepts `sorted`, `sorted()`, `.sort` and `min, max`."""
    names = []
    for item in node.get_items():
        for text in item.get_text().split(","):
            name = text.strip().removesuffix("()").removeprefix(".")
            if not all(part.isidentifier() for part in name.split(".")):
                raise item.create_error(
                    f"'{text}' is not a name that Python code uses, such as heapq."
                )
            names.append(name)
    return tuple(names)


def _read_mistake(path: Path) -> Mistake:
    try:
        tree = parse_source(path.read_bytes())
    except SyntaxError as error:
        raise UserError(f"does not parse ({error.msg}).", path, error.lineno) from None
    card_ids: tuple[str, ...] = ()
    is_student_written = False
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("CARDS")], ast.List(items) | ast.Tuple(items)):
                card_ids = tuple(
                    str(item.value) for item in items if isinstance(item, ast.Constant)
                )
            case ast.Assign([ast.Name("STUDENT_WRITTEN")], ast.Constant(True)):
                is_student_written = True
    advice = " ".join((ast.get_docstring(tree) or "").split())
    if advice.startswith(ADVICE_PLACEHOLDER_PREFIX):
        advice = ""
    return Mistake(path.stem, path, advice, card_ids, is_student_written)
