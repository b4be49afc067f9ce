"""Finds adjustments files under the names that spreadsheets, browsers and Windows give them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.results.records import ClassResults
from grader.submissions.attempt_store import AttemptStore
from grader.util.errors import UserError

_EXTENSIONS = r"(?:\.(?:csv|tsv|txt|xls[xmb]?|ods|numbers))"
_DEFAULT_NAME = re.compile(
    rf"adjustments? *(?P<copy_suffix>\(\d+\)|copy(?: \d+)?|- .+?)?{_EXTENSIONS}*", re.IGNORECASE
)
# A leading dot or tilde marks an editor's lock file.
_SIMILAR_NAME = re.compile(rf"(?![.~]).*adjust.*{_EXTENSIONS}", re.IGNORECASE)


def find_default_files(directories: Iterable[Path]) -> list[Path]:
    """Return the one file that applies without --adjustments, or none.

    Raises UserError if there are several, or if the only one is named as a copy."""
    paths = _list_files(directories, _DEFAULT_NAME)
    if len(paths) > 1:
        others = ", ".join(map(str, paths[1:]))
        raise UserError(
            f"is one of {len(paths)} adjustments files, with {others}. Keep just one. "
            "Name one with --adjustments when you grade, or repeat that option to apply several.",
            paths[0],
        )
    for path in paths:
        if (match := _DEFAULT_NAME.fullmatch(path.name)) and match["copy_suffix"]:
            raise UserError(
                "may be a copy of an adjustments file. To apply it, rename it to "
                f"adjustments{path.suffix}. Otherwise move it.",
                path,
            )
    return paths


def find_unused_files(directories: Sequence[Path], used_paths: Iterable[Path]) -> list[Path]:
    """Return the files in `directories` that are named like adjustments and not in use."""
    resolved_paths = {path.resolve() for path in used_paths}
    paths = _list_files(directories, _DEFAULT_NAME, _SIMILAR_NAME)
    return [path for path in paths if path.resolve() not in resolved_paths]


def find_export_files(results: ClassResults | None, directories: Sequence[Path]) -> list[Path]:
    """Return the files that `grade` recorded in `results` or, without any, the default file."""
    if results is None:
        return find_default_files(directories)
    if not results.adjustment_paths:
        path = Path(results.adjustments)
        return [path] if path.is_file() else find_default_files(directories)
    paths = []
    for recorded_path in map(Path, results.adjustment_paths):
        # The course may have moved since.
        candidates = (recorded_path, *(directory / recorded_path.name for directory in directories))
        if not (existing_path := next(filter(Path.is_file, candidates), None)):
            raise UserError(
                "no longer exists, so the marks are out of date. Restore it, or grade again.",
                recorded_path,
            )
        paths.append(existing_path)
    if all(AttemptStore(path.parent).exists() for path in paths):  # The course had none then.
        return [*find_default_files(directories), *paths]
    return paths


def require_all_used(directories: Sequence[Path], used_paths: Sequence[Path]) -> None:
    """Raise UserError for a file with a default name that is not among `used_paths`."""
    for path in find_unused_files(directories, used_paths):
        if _DEFAULT_NAME.fullmatch(path.name):
            raise UserError(
                f"would not be applied, since `grade` last used {', '.join(map(str, used_paths))}. "
                "Grade again with --adjustments for each file that applies, or move this one.",
                path,
            )


def deduplicate_paths(paths: Iterable[Path]) -> list[Path]:
    """Return `paths` without duplicates, which would apply each bonus twice."""
    paths_by_target: dict[Path, Path] = {}
    for path in paths:
        paths_by_target.setdefault(path.resolve(), path)
    return [*paths_by_target.values()]


def _list_files(directories: Iterable[Path], *patterns: re.Pattern[str]) -> list[Path]:
    return deduplicate_paths(
        path
        for directory in directories
        for path in sorted(directory.glob("*"))
        if any(pattern.fullmatch(path.name) for pattern in patterns) and not path.is_dir()
    )
