"""The pages on which a teacher uploads an LMS download and gets its results."""

import io
from functools import lru_cache
from pathlib import Path

from flask import Response, current_app, jsonify, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.course.layout import CONTENT_DIRECTORIES, REVIEWS_DIRECTORY
from grader.grading.fingerprint import compute_digest
from grader.reporting.output_directory import (
    FEEDBACK_DIRECTORY,
    GRADES_FILENAME,
    REPORT_FILENAME,
    RESULTS_FILENAME,
)
from grader.results.records import ClassResults, read_results
from grader.server.authentication import get_service
from grader.server.errors import ServiceError
from grader.server.file_signatures import compute_signature
from grader.server.pages.download_jobs import LMS_IMPORT_FILENAME, DownloadJob, DownloadJobs
from grader.server.pages.gradebook_adjustments import translate_adjustments
from grader.server.pages.live_results import create_marking_source, create_report_headers
from grader.server.pages.rendering import redirect_to, render_page
from grader.server.pages.sessions import get_user
from grader.util.files import write_atomically
from grader.util.zips import build_zip
from grader.web.marking.source import MarkingSource

JOBS_EXTENSION = "download_jobs"  # in app.extensions
_CHUNK_BYTES = 4_000_000
_ARCHIVE_FILENAME = "results.zip"


def show_downloads() -> str:
    assignments = get_service().assignments.list_visible(get_user())
    return render_page("downloads", jobs=_get_jobs().list_jobs(), assignments=assignments)


def create_download() -> Response:
    assignment = get_service().assignments.get_visible(get_user(), request.form["assignment"])
    gradebook = request.files.get("gradebook")
    job = _get_jobs().create_job(
        assignment.name,
        request.form["filename"],
        request.form.get("size", 0, type=int),
        (gradebook.filename, gradebook.read()) if gradebook and gradebook.filename else None,
    )
    return jsonify(
        chunk_bytes=_CHUNK_BYTES,
        chunk_url=url_for(".write_chunk", job_id=job.id),
        start_url=url_for(".grade_download", job_id=job.id),
    )


def write_chunk(job_id: str) -> Response:
    offset = request.args.get("offset", -1, type=int)
    _get_jobs().write_chunk(_get_job(job_id), offset, request.get_data())
    return jsonify({})


def grade_download(job_id: str) -> ResponseReturnValue:
    service, job = get_service(), _get_job(job_id)
    course_root = service.options.course_directory.absolute()
    inputs_digest = _compute_inputs_digest()
    adjustment_paths = _prepare_adjustments(job)
    _get_jobs().start_job(job, course_root, service.roster_path, adjustment_paths, inputs_digest)
    service.audit_log.record(get_user(), "grade download", job.assignment, details=job.filename)
    return redirect_to(url_for(".show_download", job_id=job.id))


def _compute_inputs_digest() -> str:
    service = get_service()
    names = (*CONTENT_DIRECTORIES, REVIEWS_DIRECTORY, "course.yaml")
    paths = [service.options.course_directory / name for name in names]
    signature = compute_signature([*paths, *service.adjustments.list_paths()])
    return compute_digest([ascii(signature).encode()]).hex()


def _prepare_adjustments(job: DownloadJob) -> list[Path]:
    service = get_service()
    paths, server_path = service.adjustments.list_paths(), service.adjustments.path
    if not (job.gradebook_filename and server_path in paths):
        return paths
    gradebook_path = _get_jobs().get_path(job, job.gradebook_filename)
    content = translate_adjustments(server_path, service.accounts.get_students(), gradebook_path)
    copy_path = _get_jobs().get_path(job, server_path.name)
    write_atomically(copy_path, content)
    return [copy_path if path == server_path else path for path in paths]


def delete_download(job_id: str) -> ResponseReturnValue:
    job = _get_job(job_id)
    _get_jobs().delete_job(job)
    audit_log = get_service().audit_log
    audit_log.record(get_user(), "delete download", job.assignment, details=job.filename)
    return redirect_to(url_for(".show_downloads"), "The download and its results were deleted.")


def show_download(job_id: str) -> str:
    job = _get_job(job_id)
    filenames = [name for name, path in _list_outputs(job).items() if path.exists()]
    return render_page("download", job=job, log=_get_jobs().read_log(job), filenames=filenames)


def send_output(job_id: str, filename: str) -> Response:
    job = _get_job(job_id)
    if not (path := _list_outputs(job).get(filename)) or not path.exists():
        raise ServiceError("This download has no such output, or it is out of date.", 404)
    if filename == _ARCHIVE_FILENAME:
        paths = [path / name for name in (GRADES_FILENAME, RESULTS_FILENAME, REPORT_FILENAME)]
        paths += sorted((path / FEEDBACK_DIRECTORY).glob("*"))
        content = build_zip({str(file.relative_to(path)): file.read_bytes() for file in paths})
        return send_file(io.BytesIO(content), as_attachment=True, download_name=filename)
    response = send_file(path, as_attachment=filename != REPORT_FILENAME)
    response.headers.update(create_report_headers())
    return response


def get_marking_source(job_id: str) -> MarkingSource:
    job = _get_job(job_id)
    if job.status != "graded":
        raise ServiceError("This download has no results to mark at the moment.", 404)
    path = _get_jobs().get_output_directory(job) / RESULTS_FILENAME
    links = [("Back to the download", url_for("pages.teacher.show_download", job_id=job.id))]
    return create_marking_source(_read_results(path, path.stat().st_mtime_ns), path.parent, links)


@lru_cache(maxsize=2)
def _read_results(path: Path, _modified_ns: int) -> ClassResults:
    return read_results(path)


def _list_outputs(job: DownloadJob) -> dict[str, Path]:
    """Return the path of each output, or none if they are out of date. The archive's is `--out`."""
    if job.status != "graded" or job.inputs_digest != _compute_inputs_digest():
        return {}
    directory = _get_jobs().get_output_directory(job)
    return {
        REPORT_FILENAME: directory / REPORT_FILENAME,
        GRADES_FILENAME: directory / GRADES_FILENAME,
        LMS_IMPORT_FILENAME: _get_jobs().get_path(job, LMS_IMPORT_FILENAME),
        _ARCHIVE_FILENAME: directory,
    }


def _get_jobs() -> DownloadJobs:
    jobs: DownloadJobs = current_app.extensions[JOBS_EXTENSION]
    return jobs


def _get_job(job_id: str) -> DownloadJob:
    if not (job := _get_jobs().find_job(job_id)):
        raise ServiceError("There is no such download.", 404)
    return job
