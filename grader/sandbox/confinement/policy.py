"""The files, libraries and resources that a guest process may use."""

import os
import sys
from typing import Literal, NamedTuple

MAX_WRITTEN_BYTES = 64 * 2**20
MAX_WRITTEN_FILES = 2000
MAX_THREADS = 256
MAX_OPEN_FILES = 128
MAX_OUTPUT_BYTES = 2**20
MAX_IMPORT_CPU_SECONDS = 10.0  # per guest: time for importing libraries, which no limit counts
NOBODY_ID = 65534  # the user ID and group ID of "nobody"

RULES = ("network", "processes", "files", "libraries")  # that a guest reports having violated
# Public data that the standard library reads.
READABLE_SYSTEM_PATHS = (
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/dev/urandom"),
    *("/usr/share/zoneinfo", "/usr/lib/locale"),
    os.path.join(sys.base_prefix, "share", "zoneinfo"),  # conda's time zone database
)

# "landlock"     Landlock and seccomp, both required.
# "user"         For hosts without Landlock: seccomp, and file permissions under NOBODY_ID.
# "if possible"  Whichever of Landlock and seccomp is available, for users who run their own code.
# "none"         Resource limits only.
Confinement = Literal["landlock", "user", "if possible", "none"]


class Policy(NamedTuple):
    """How guest processes are confined."""

    confinement: Confinement
    hidden_paths: tuple[str, ...] = ()  # unreadable even inside a readable directory
    libraries: tuple[str, ...] = ("numpy",)  # importable in addition to the standard library
    landlock_abi: int | None = None  # 1 restricts Landlock to the rights of its first ABI version


class ConfinementError(Exception):
    """This machine cannot confine a process as the policy requires."""


def can_fork() -> bool:
    """Return whether processes are forked. LEVELCHECK_SPAWN=1 makes Linux spawn them instead."""
    return sys.platform == "linux" and not os.environ.get("LEVELCHECK_SPAWN")
