"""The libraries whose values this process may copy, and so import."""

from collections.abc import Iterable

# None in a guest, whose own import rules apply, and under plain pytest.
_allowed_packages: frozenset[str] | None = None


def set_allowed_libraries(packages: Iterable[str]) -> None:
    """Copy values only of the top-level `packages`, which are those that a guest can import."""
    global _allowed_packages
    _allowed_packages = frozenset(packages)


def is_library_allowed(package: str) -> bool:
    return _allowed_packages is None or package in _allowed_packages
