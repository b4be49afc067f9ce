"""The staff pages of assignments, students, regrades and the log, and the forms on them."""

from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.class_api.models import AssignmentUpdate, Regrade
from grader.reporting.html_feedback import render_feedback_fragment
from grader.reporting.student_view import format_score_fraction
from grader.results.records import StudentRecord
from grader.results.reviews import combine_scores
from grader.server.authentication import get_service
from grader.server.errors import ServiceError
from grader.server.pages.live_results import find_results, read_graded_files
from grader.server.pages.quiz_attempts import list_server_quizzes, list_student_attempts
from grader.server.pages.rendering import get_form_text, redirect_to, render_page
from grader.server.pages.sessions import get_user
from grader.submissions.roster_matching import Student
from grader.util.text import format_score, truncate_text

_REGRADES_PER_PAGE = 50
_LOG_ENTRIES_PER_PAGE = 100


class _RegradeRow(NamedTuple):
    regrade: Regrade
    score_text: str  # the exercise's current mark


def show_overview() -> str:
    service = get_service()
    assignments = service.assignments.list_visible(get_user())
    return render_page(
        "staff_overview",
        assignments=assignments,
        settings={name: service.assignments.get_settings(name) for name in assignments},
        problems=service.list_problems(),
        student_count=len(service.accounts.get_students()),
        queued_count=service.attempts.count_queued(),
        regrade_count=len(service.regrades.list_regrades(is_open=True)),
    )


def show_assignment(assignment_name: str) -> str:
    service = get_service()
    assignment = service.assignments.get_visible(get_user(), assignment_name)
    live = find_results(assignment_name)
    students = service.accounts.get_students()
    records = live.results.students if live.results else {}
    graded_keys = {key for key, record in records.items() if record.submitted}
    # The results can be older than an upload, but only they include those who only took a quiz.
    submitted_keys = (graded_keys | service.attempts.list_submitters(assignment_name)) & {*students}
    return render_page(
        "staff_assignment",
        name=assignment_name,
        assignment=assignment,
        settings=service.assignments.get_settings(assignment_name),
        students=students,
        rows=service.adjustments.list_rows(assignment_name),
        submitted_count=len(submitted_keys),
        unmarked_count=sum(
            key not in graded_keys or records[key].is_missing_score for key in submitted_keys
        ),
        live=live,
        is_before_due=bool(assignment.policy.due and datetime.now(UTC) < assignment.policy.due),
        quiz_names=list_server_quizzes(assignment),
    )


def show_student(assignment_name: str) -> str:
    service = get_service()
    assignment = service.assignments.get_visible(get_user(), assignment_name)
    live = find_results(assignment_name)
    student = _resolve_student(request.args.get("student", ""))
    feedback = None
    if live.results and (record := live.results.students.get(student.key)):
        files = read_graded_files(live.output_directory, student.key).files
        feedback = render_feedback_fragment(record, files, count_quizzes=live.results.count_quizzes)
    rows = service.adjustments.list_rows(assignment_name)
    return render_page(
        "staff_student",
        name=assignment_name,
        assignment=assignment,
        student=student,
        attempts=service.attempts.list_attempts(assignment_name, student.key),
        rows=[row for row in rows if row.student == student.key],
        quiz_names=list_server_quizzes(assignment),
        quiz_attempts=list_student_attempts(assignment, student.key),
        feedback=feedback,
        live=live,
    )


def update_settings(assignment_name: str) -> ResponseReturnValue:
    fields = {key: request.form.get(key) for key in AssignmentUpdate.__struct_fields__}
    try:
        update = msgspec.convert(fields, AssignmentUpdate, strict=False)
    except msgspec.ValidationError as error:
        raise ServiceError(f"The form is invalid: {error}.") from None
    get_service().assignments.update_settings(get_user(), assignment_name, update)
    url = url_for("pages.staff.show_assignment", assignment_name=assignment_name)
    return redirect_to(url, "Saved.")


def set_extension(assignment_name: str) -> ResponseReturnValue:
    key, text = _resolve_student(request.form["student"]).key, request.form["extension"].strip()
    adjustments, user = get_service().adjustments, get_user()
    match request.form.get("target", "extension:").split(":", 1):
        case ["extension", ""]:
            adjustments.set_extension(user, assignment_name, key, text)
        case ["extension", quiz_name]:
            adjustments.set_quiz_time(user, assignment_name, key, quiz_name, "extension", text)
        case ["extra_time", quiz_name]:
            adjustments.set_quiz_time(user, assignment_name, key, quiz_name, "extra_time", text)
        case _:
            raise ServiceError("The form's `target` is invalid.")
    message = f"The extension was {'saved' if text else 'removed'}."
    return _redirect_to_student(assignment_name, key, message)


def set_override(assignment_name: str) -> ResponseReturnValue:
    form = request.form
    key, score_text = _resolve_student(form["student"]).key, form["score"].strip()
    # A new mark without a comment keeps the earlier one, which is removed only with the mark.
    comment = (get_form_text("comment") or None) if score_text else ""
    get_service().adjustments.set_override(
        get_user(), assignment_name, key, form["exercise"], score_text, comment
    )
    message = f"The override was {'saved' if score_text else 'removed'}."
    return _redirect_to_student(assignment_name, key, message)


def show_regrades() -> str:
    service = get_service()
    is_open = "answered" not in request.args
    regrades = service.regrades.list_regrades(is_open=is_open)
    if not is_open:
        regrades.reverse()
    offset = max(request.args.get("offset", 0, type=int), 0)
    listed = regrades[offset : offset + _REGRADES_PER_PAGE]
    # An assignment may have left the course since the request.
    names = {regrade.assignment for regrade in listed}
    names &= service.assignments.list_visible(get_user()).keys()
    results_by_name = {name: find_results(name).results for name in names}
    rows = []
    for regrade in listed:
        results = results_by_name.get(regrade.assignment)
        record = results.students.get(regrade.student) if results else None
        rows.append(_RegradeRow(regrade, _format_current_score(regrade, record) if record else ""))
    return render_page(
        "regrades",
        rows=rows,
        is_open=is_open,
        total_count=len(regrades),
        next_offset=offset + len(listed),
        students=service.accounts.get_students(),
    )


def answer_regrade(regrade_id: int) -> ResponseReturnValue:
    answer, score_text = get_form_text("answer"), get_form_text("score")
    get_service().regrades.answer_request(get_user(), regrade_id, answer, score_text)
    message = f"Answered. The mark is now {score_text}." if score_text else "Answered."
    return redirect_to(url_for(".show_regrades"), message)


def show_log() -> str:
    before_id = request.args.get("before", type=int)
    if before_id is not None and not 0 <= before_id < 2**63:  # SQLite's limit
        raise ServiceError("The log has no such entry.", 404)
    entries = get_service().audit_log.list_entries(before_id, _LOG_ENTRIES_PER_PAGE + 1)
    return render_page(
        "log",
        entries=entries[:_LOG_ENTRIES_PER_PAGE],
        has_more=len(entries) > _LOG_ENTRIES_PER_PAGE,
    )


def _resolve_student(text: str) -> Student:
    """Return the student whose key, or else whose name or other ID, is `text`."""
    students = get_service().accounts.get_students()
    if text in students:
        return students[text]
    query = " ".join(text.casefold().split())
    matches = [
        student
        for student in students.values()
        if query and query in map(str.casefold, (student.key, student.name, *student.ids.values()))
    ]
    if len(matches) > 1:
        keys = truncate_text(", ".join(student.key for student in matches))
        raise ServiceError(f"Several students match '{text}'. Enter one of: {keys}.")
    if not matches:
        raise ServiceError(f"The roster has no student '{truncate_text(text, 60)}'.", 404)
    return matches[0]


def _redirect_to_student(assignment_name: str, key: str, message: str) -> ResponseReturnValue:
    url = url_for("pages.staff.show_student", assignment_name=assignment_name, student=key)
    return redirect_to(url, message)


def _format_current_score(regrade: Regrade, record: StudentRecord) -> str:
    if result := record.exercises.get(regrade.exercise):
        score, max_score = combine_scores(result, record.reviews.get(regrade.exercise))
    elif quiz := record.quizzes.get(regrade.exercise):
        score, max_score = quiz.score, quiz.max_score
    else:
        return ""
    adjustment = get_service().adjustments.get_adjustment(regrade.assignment, regrade.student)
    overrides = adjustment.select_overrides(record.answer_digests)
    if (override := overrides.get(regrade.exercise)) is not None:
        return f"{format_score(override)} / {format_score(max_score)} (overridden)"
    return format_score_fraction(score, max_score)
