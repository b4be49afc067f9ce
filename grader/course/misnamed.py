"""Rejecting course files that loading would skip because of their name or location."""

import os
import re
from pathlib import Path

from grader.course.layout import (
    CHECKS_DIRECTORY,
    EXERCISES_DIRECTORY,
    MISTAKES_DIRECTORY,
    QUIZZES_DIRECTORY,
    SOLUTIONS_DIRECTORY,
    find_source_path,
    to_filename,
    to_module_name,
)
from grader.course.pytest_settings import find_pytest_settings
from grader.util.errors import UserError
from grader.util.source import find_imports

# Editors append .txt or repeat the extension, and file managers hide the result.
_EXTENSIONS = re.compile(r"\s*(\.(?:ya?ml|py))(?:\.(?:ya?ml|py|txt|rtf|docx?))*$", re.IGNORECASE)
_TEST_LIKE_NAME = r"test.*\.py|.*tests?\.py"
_COLLECTED_NAME = re.compile(r"test_.*\.py|.*_test\.py")
_TEST_DEFINITION = rb"(?m)^\s*(?:async +)?def +test|^test\w* *=.*\bcompare\("


def reject_misnamed_files(root: Path) -> None:
    """Raise UserError, with the path to use, for the first such file in the course `root`."""
    root_names = _list_names(root)
    _check_settings_name(root, root_names, "course")
    for name in root_names:
        if name.lower() == QUIZZES_DIRECTORY:
            for source_name in _list_names(root / name):
                expected_name = _normalize_extension(source_name)
                if expected_name.endswith((".yaml", ".yml")):
                    _require_name(root, name, QUIZZES_DIRECTORY)
                    _require_name(root / name, source_name, expected_name)
    if SOLUTIONS_DIRECTORY not in root_names:
        return  # In a handout, the other files may be the student's.
    solutions, exercises = root / SOLUTIONS_DIRECTORY, root / EXERCISES_DIRECTORY
    for name in _list_names(solutions):
        _check_solution_directory(solutions / name)
        _reject_top_level_suite(solutions / name, exercises)
        _reject_rubric_without_stub(solutions / name, exercises)
    _check_test_names(solutions, _list_names(solutions))
    for name in _list_names(exercises):
        if name.lower() == CHECKS_DIRECTORY:
            _require_name(exercises, name, CHECKS_DIRECTORY)
            _check_test_names(exercises / name, _list_names(exercises / name))


def _reject_top_level_suite(path: Path, exercises_directory: Path) -> None:
    """Raise UserError if `path`, directly in the solutions directory, has tests that never run."""
    if path.name.startswith("_") or not _is_unused_test_module(path, path.parent):
        return
    stub_names = {stub.stem.lower(): stub.stem for stub in exercises_directory.glob("*.py")}
    imported_stubs = set(stub_names.values()).intersection(find_imports(path.read_bytes()))
    exercise_name = stub_names.get(_get_test_subject(path.name))
    if exercise_name is None and len(imported_stubs) == 1:
        [exercise_name] = imported_stubs
    if exercise_name is None:
        advice = f"Move it to {SOLUTIONS_DIRECTORY}/NAME/, where NAME is the exercise that it tests"
    elif (path.parent / exercise_name / path.name).exists():
        advice = f"Merge it into {SOLUTIONS_DIRECTORY}/{exercise_name}/{path.name}"
    else:
        advice = f"Move it to {SOLUTIONS_DIRECTORY}/{exercise_name}/"
    raise UserError(
        f"is outside every exercise's directory, so its tests never run. {advice}. "
        f"If it is not a hidden suite, move it out of {SOLUTIONS_DIRECTORY}/.",
        path,
    )


def _reject_rubric_without_stub(directory: Path, exercises_directory: Path) -> None:
    """Raise UserError if `directory` has only a rubric, and no stub makes it an exercise."""
    filename = to_filename(directory.name)
    if directory.name.startswith("_") or find_source_path(exercises_directory, filename).exists():
        return
    for path in directory.glob("exercise.y*ml"):
        has_suite = find_pytest_settings(directory).find_test_files(directory)
        if not has_suite and re.search(rb"(?im)^\W*rubric *:", path.read_bytes()):
            stub_path = f"{EXERCISES_DIRECTORY}/{directory.name}"
            message = f"has a rubric, but no stub. Add {stub_path}.ipynb or {stub_path}.py"
            raise UserError(f"{message}, in which students write their answer.", path)


def _check_solution_directory(directory: Path) -> None:
    names = [] if directory.name.startswith("_") else _list_names(directory)
    _check_settings_name(directory, names, "exercise")
    # Reading pytest's settings is slow, and matters only for a name that it ignores by default.
    if suspect_names := [name for name in names if _is_suspect_test_name(name)]:
        settings = find_pytest_settings(directory)
        collected_paths = settings.find_test_files(directory) if settings.path else []
        uncollected_names = [n for n in suspect_names if directory / n not in collected_paths]
        _check_test_names(directory, uncollected_names)
    for name in names:
        if name.lower() == MISTAKES_DIRECTORY:
            _require_name(directory, name, MISTAKES_DIRECTORY)
            _check_mistake_names(directory / name)
        elif name.lower() in ("test", "tests"):
            for test_name in _list_names(directory / name):
                if _is_unused_test_module(directory / name / test_name, directory):
                    message = f"is in a subdirectory, so it never runs. Move it to {directory}."
                    raise UserError(message, directory / name / test_name)


def _check_mistake_names(directory: Path) -> None:
    for name in _list_names(directory):
        if (expected_name := _normalize_extension(name)).endswith(".py"):
            _require_name(directory, name, expected_name)


def _check_settings_name(directory: Path, names: list[str], stem: str) -> None:
    accepted_names = (f"{stem}.yaml", f"{stem}.yml")
    matches = [name for name in names if _normalize_extension(name).lower() in accepted_names]
    if len(matches) > 1:
        message = f"and {matches[1]} both hold settings, and only one is read. Merge them into"
        raise UserError(f"{message} {accepted_names[0]}.", directory / matches[0])
    if matches and matches[0] not in accepted_names:
        _require_name(directory, matches[0], accepted_names[0])


def _is_suspect_test_name(name: str) -> bool:
    """Return whether `name` mentions tests, but is not one that pytest loads by default."""
    return "test" in name.lower() and name != "conftest.py" and not _COLLECTED_NAME.fullmatch(name)


def _check_test_names(directory: Path, names: list[str]) -> None:
    for name in filter(_is_suspect_test_name, names):
        normalized_name = _normalize_extension(name).lower()
        if normalized_name == "conftest.py":
            _require_name(directory, name, normalized_name)
        elif (
            normalized_name != f"{directory.name.lower()}.py"  # the reference
            and _is_unused_test_module(directory / name, directory)
        ):
            subject = _get_test_subject(name) or directory.name
            _require_name(directory, name, to_filename(f"test_{subject}"))


def _get_test_subject(filename: str) -> str:
    """Return what a test module is named after: 'sums' for 'Test-sums.py' or 'sums_tests.py'."""
    module_name = to_module_name(_normalize_extension(filename).lower())
    return re.sub(r"^tests?[\W_]*|[\W_]*tests?$", "", module_name)


def _is_unused_test_module(path: Path, suite_directory: Path) -> bool:
    """Return whether `path` defines tests and no module under `suite_directory` uses it."""
    if not (
        re.fullmatch(_TEST_LIKE_NAME, _normalize_extension(path.name).lower()) and path.is_file()
    ):
        return False
    module_name = to_module_name(path.relative_to(suite_directory).parts[0])
    return bool(re.search(_TEST_DEFINITION, path.read_bytes())) and not any(
        _is_module_used_in(importer.read_bytes(), module_name)
        for importer in suite_directory.rglob("*.py")
        if importer != path and importer.is_file()
    )


def _is_module_used_in(source: bytes, module_name: str) -> bool:
    """Return whether `source` imports the module, or quotes its name as `pytest_plugins` does."""
    quoted_name = re.compile(rb"[\"'/.]%b(?:\.py)?[\"']" % re.escape(os.fsencode(module_name)))
    return module_name in find_imports(source) or bool(quoted_name.search(source))


def _require_name(directory: Path, name: str, expected_name: str) -> None:
    if name != expected_name:
        action = "Merge it into" if expected_name in _list_names(directory) else "Rename it to"
        message = f"is not read under this name. {action} {expected_name}, or remove it."
        raise UserError(message, directory / name)


def _normalize_extension(name: str) -> str:
    """Return `name` with one lowercase extension: 'Week1.yaml' for 'Week1.YAML.txt'."""
    if name.removesuffix(".py").isidentifier():  # Most names need no search.
        return name
    name = name.strip()
    match = _EXTENSIONS.search(name)
    return name[: match.start()] + match[1].lower() if match else name


def _list_names(directory: Path) -> list[str]:
    """Return the sorted names in `directory`, if it exists, except hidden and lock files."""
    names = os.listdir(directory) if directory.is_dir() else []
    return sorted(name for name in names if not name.startswith((".", "~")))
