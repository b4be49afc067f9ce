"""The resource limits that the kernel enforces on a forked guest."""

import resource
import sys

from grader.sandbox.confinement.policy import MAX_OPEN_FILES, MAX_WRITTEN_BYTES

assert sys.platform == "linux"

# Megabytes of address space that a library's submodules typically map when a guest imports them.
_SUBMODULE_MB = {"scipy.linalg": 100, "scipy.stats": 50, "sklearn.svm": 40, "matplotlib.pyplot": 40}


def limit_files() -> None:
    """Disable core dumps, and limit the size of a file and the number of open files."""
    _lower_limit(resource.RLIMIT_CORE, 0)
    _lower_limit(resource.RLIMIT_FSIZE, MAX_WRITTEN_BYTES)
    _lower_limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)


def limit_address_space(max_bytes: int) -> None:
    """Make allocations fail once this process has `max_bytes` of virtual memory."""
    _lower_limit(resource.RLIMIT_AS, max_bytes)


def measure_baseline_bytes() -> int:
    """Return the address space that a guest's limit excludes. Call it before Landlock hides /proc.

    That is this process's own, and a reserve for the rest of each preloaded library.
    """
    reserve_mb = sum(
        size_mb
        for name, size_mb in _SUBMODULE_MB.items()
        if name.partition(".")[0] in sys.modules and name not in sys.modules
    )
    with open("/proc/self/statm", "rb") as statm:
        return int(statm.read().split()[0]) * resource.getpagesize() + (reserve_mb << 20)


def _lower_limit(resource_id: int, limit: int) -> None:
    """Set both the soft and the hard limit to `limit`, or to the hard limit if that is lower."""
    hard_limit = resource.getrlimit(resource_id)[1]
    if hard_limit != resource.RLIM_INFINITY:
        limit = min(limit, hard_limit)
    resource.setrlimit(resource_id, (limit, limit))
