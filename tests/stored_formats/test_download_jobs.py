import pytest
from helpers import write_files
from stored_formats.support import DATA

from grader.server.pages.download_jobs import DownloadJobs
from grader.util.errors import UserError


def test_a_download_job_opens():
    [job] = DownloadJobs(DATA / "pages").list_jobs()
    assert (job.assignment, job.filename, job.size) == ("core", "submissions.zip", 40_001_933)
    assert (job.gradebook_filename, job.status) == ("gradebook.csv", "graded")


def test_a_newer_download_job_is_refused(tmp_path):
    write_files(tmp_path, {f"{'0' * 16}/job.json": '{"format": 2}'})
    with pytest.raises(UserError, match="newer"):
        DownloadJobs(tmp_path).list_jobs()
