"""The staff pages that show a class's current results: the report, the marks and the marking."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flask import Response, current_app, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.reporting.graded_files import GradedFiles, GradedFilesReader
from grader.reporting.output_directory import GRADES_FILENAME
from grader.reporting.report_page import get_report_policy, render_live_report, render_student_view
from grader.results.records import ClassResults
from grader.server.authentication import get_service
from grader.server.class_results import LiveResults
from grader.server.errors import ServiceError
from grader.server.pages.sessions import get_user
from grader.web.marking.source import MarkingSource, ReviewChange

_UPDATING_NOTICE = "Newer work or changes are being graded. Reload in a moment to see them."


def find_results(assignment_name: str) -> LiveResults:
    """Return the latest results without waiting, and start an update if they are out of date."""
    service = get_service()
    service.assignments.get_visible(get_user(), assignment_name)
    return service.class_results.get_current(assignment_name, timeout_seconds=0)


def get_results(assignment_name: str) -> tuple[LiveResults, ClassResults]:
    """Like `find_results`, but wait for the first results. Raises ServiceError without any."""
    live = find_results(assignment_name)
    if live.results is None and not live.is_current:
        live = get_service().class_results.get_current(assignment_name)
    if live.results is not None:
        return live, live.results
    if live.is_current and not live.problem:
        raise ServiceError("Nobody has submitted this assignment yet.", 404)
    raise ServiceError(describe_staleness(live), 503)


def describe_staleness(live: LiveResults) -> str:
    """Return why the results are out of date, or "" if they are not."""
    if live.problem:
        return f"The results cannot be updated. {live.problem}"
    return "" if live.is_current else _UPDATING_NOTICE


def read_graded_files(output_directory: Path, key: str) -> GradedFiles:
    with GradedFilesReader(output_directory) as reader:
        return reader.read_student(key)


def show_report(assignment_name: str) -> ResponseReturnValue:
    live, results = get_results(assignment_name)
    notice = describe_staleness(live)
    cache: dict[str, tuple[object, str]] = current_app.extensions.setdefault("report_cache", {})
    version, page = cache.get(assignment_name, (None, ""))
    if version != (live.version, notice):
        page = render_live_report(
            results,
            lambda key: read_graded_files(live.output_directory, key).files,
            url_for(".show_report_student", assignment_name=assignment_name),
            links=_list_links(assignment_name),
            notice=notice,
        )
        cache[assignment_name] = (live.version, notice), page
    return page, create_report_headers()


def create_report_headers() -> dict[str, str]:
    return {"Content-Security-Policy": f"{get_report_policy()}; frame-ancestors 'none'"}


def show_report_student(assignment_name: str) -> str:
    live, results = get_results(assignment_name)
    if (key := request.args.get("key", "")) not in results.students:
        raise ServiceError("These results have no such student.", 404)
    files = read_graded_files(live.output_directory, key).files
    return render_student_view(
        key, results.students[key], files, count_quizzes=results.count_quizzes
    )


def send_grades(assignment_name: str) -> Response:
    """Send grades.csv, but never an outdated one: nothing in the file would say so."""
    get_results(assignment_name)
    live = get_service().class_results.get_current(assignment_name)
    if notice := describe_staleness(live):
        raise ServiceError(notice, 503)
    path = (live.output_directory / GRADES_FILENAME).absolute()
    return send_file(path, as_attachment=True, download_name=f"{assignment_name}-{GRADES_FILENAME}")


def get_marking_source(assignment_name: str) -> MarkingSource:
    live, results = get_results(assignment_name)
    return create_marking_source(results, live.output_directory, _list_links(assignment_name))


def create_marking_source(
    results: ClassResults, output_directory: Path, links: list[tuple[str, str]]
) -> MarkingSource:
    """Return a source whose changes are saved, and logged, under the user's name."""
    service, user = get_service(), get_user()

    def record_changes(changes: Sequence[ReviewChange]) -> None:
        with service.database.transaction():
            for key, exercise_name, description in changes:
                details = f"{exercise_name}: {description}"
                service.audit_log.record(user, "review", results.assignment, key, details)

    read_files = partial(read_graded_files, output_directory)
    return MarkingSource(
        service.course, results, service.review_store, read_files, user.name, record_changes, links
    )


def _list_links(assignment_name: str) -> list[tuple[str, str]]:
    url = url_for("pages.staff.show_assignment", assignment_name=assignment_name)
    return [("Back to the assignment", url)]
