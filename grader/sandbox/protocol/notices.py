"""Frames that a guest may send at any time, even during a call. They get no reply."""

from typing import Final

NOTICE: Final = "notice"  # the message kind: [kind, one of `Notice`, *details]


class Notice:
    """The comments give the details."""

    IMPORT_STARTED: Final = "import_started"
    IMPORT_ENDED: Final = "import_ended"  # CPU seconds since IMPORT_STARTED
    RULE_VIOLATED: Final = "rule_violated"  # one of `policy.RULES`, file, line
    DATABASE_OPENED: Final = "database_opened"  # a SQLite file, whose locks the test cannot see
