"""`TestId`: the identity of a test, the same in the worker and in a guest."""

from collections.abc import Iterable
from typing import NamedTuple


class TestId(NamedTuple):
    """Identifies a test without pytest's parameter IDs, which would reveal inputs and outputs."""

    file: str
    function: str
    case_number: int  # counts from 1; 0 if the test is not parametrized


def format_test_names(test_ids: Iterable[TestId]) -> dict[TestId, str]:
    """Return names such as "test_sum[2]", with the file only where it is needed to tell apart."""
    test_ids = list(test_ids)
    files_by_function: dict[str, set[str]] = {}
    for test_id in test_ids:
        files_by_function.setdefault(test_id.function, set()).add(test_id.file)
    names = {}
    for test_id in test_ids:
        prefix = f"{test_id.file}::" if len(files_by_function[test_id.function]) > 1 else ""
        suffix = f"[{test_id.case_number}]" if test_id.case_number else ""
        names[test_id] = f"{prefix}{test_id.function}{suffix}"
    return names
