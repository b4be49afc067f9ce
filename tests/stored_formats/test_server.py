import shutil
import sqlite3
from contextlib import closing

from server.support import write_class
from stored_formats.support import DATA

from grader.server.service import ClassService


def test_a_data_directory_opens_whole(tmp_path):
    options = write_class(tmp_path)
    shutil.copytree(DATA / "server", options.data_directory)
    with closing(sqlite3.connect(options.data_directory / "server.db")) as connection:
        connection.executescript((DATA / "server" / "server.sql").read_text("utf-8"))
    with ClassService(options) as service:
        [status] = service.get_status(service.accounts.authenticate("lc_sample")).assignments
        assert (status.is_published, status.has_handout) == (True, True)
        assert [receipt.id for receipt in status.attempts] == ["20270108-143523-7938f873a21e"]
        assert [regrade.reason for regrade in status.regrades] == ["Please look again."]
        assert service.audit_log.list_entries()[0][2:6] == (
            "Dr Example",
            "teacher",
            "publish",
            "lab",
        )
