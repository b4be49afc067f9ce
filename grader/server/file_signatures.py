"""Cheap signatures by which the server notices that files have changed."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader.engine.dependencies import read_state


def compute_signature(paths: Iterable[Path]) -> tuple[str, ...]:
    """Return a value that changes with any file at or under `paths`, which need not exist."""
    return tuple(f"{path} {read_state('tree', os.fspath(path), {})}" for path in paths)
