"""The routes of the marking pages. The app that mounts them does the authentication."""

import json
from collections.abc import Callable
from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    flash,
    g,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from grader.course.exercise import Exercise
from grader.results.messages import format_main_lines
from grader.reviews.digests import list_answer_files
from grader.reviews.editing import Editor
from grader.reviews.orphans import MarkKind, list_targets, move_orphans
from grader.util.errors import UserError
from grader.util.text import format_count
from grader.web.marking.actions import MAX_COMMENT_LENGTH, AnswerActions, RejectedChangeError
from grader.web.marking.anonymity import create_mask
from grader.web.marking.answer_page import build_answer_context, find_neighbors, read_model_answer
from grader.web.marking.answers import (
    STATUS_LABELS,
    Answer,
    list_answers,
    list_exercises,
    list_students,
)
from grader.web.marking.notebooks import Notebook
from grader.web.marking.progress import (
    compute_progress,
    filter_answers,
    find_groups,
    summarize_exercise,
)
from grader.web.marking.source import MarkingSource, ReviewChange

HIDES_NAMES_KEY = "hides_names"  # in the session
_MODEL_ALIAS = "model"
# An SVG image runs no script in <img>. This policy covers one that is opened as a page.
_IMAGE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_OWN_URL_VARIABLES = ("exercise_name", "alias", "file_index", "image_index", "filename")


def create_marking_blueprint(get_source: Callable[..., MarkingSource]) -> Blueprint:
    """Return the blueprint `marking`, for an app that `configure_app` has set up.

    `get_source` is called once a request, with the variables of the blueprint's `url_prefix`.
    """
    blueprint = Blueprint("marking", __name__, "static", template_folder="templates")

    @blueprint.url_value_preprocessor
    def remove_prefix_values(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        names = [name for name in values or () if name not in _OWN_URL_VARIABLES]
        g.marking_prefix_values = {name: values.pop(name) for name in names} if values else {}

    @blueprint.url_defaults
    def add_prefix_values(_endpoint: str, values: dict[str, Any]) -> None:
        for name, value in g.get("marking_prefix_values", {}).items():
            values.setdefault(name, value)

    @blueprint.before_request
    def load_source() -> None:
        if request.endpoint != f"{request.blueprint}.static":
            g.marking_source = get_source(**g.marking_prefix_values)
            if request.method != "POST":  # A change reloads under the lock.
                _get_source().store.reload()

    exercise_path = "/exercises/<exercise_name>"
    blueprint.get("/")(show_overview)
    blueprint.post("/names")(set_name_visibility)
    blueprint.post("/refresh")(refresh_outputs)
    blueprint.get(exercise_path)(show_exercise)
    blueprint.post(exercise_path)(move_marks)
    blueprint.get(f"{exercise_path}/<alias>")(show_answer)
    blueprint.post(f"{exercise_path}/<alias>")(change_review)
    blueprint.get(f"{exercise_path}/<alias>/<int:file_index>/<int:image_index>")(send_image)
    blueprint.register_error_handler(UserError, _show_error)
    blueprint.register_error_handler(OSError, _show_error)
    blueprint.register_error_handler(404, _show_error)
    return blueprint


def show_overview() -> str:
    source = _get_source()
    students = list_students(source, _hides_names())
    summaries = [
        summarize_exercise(exercise, list_answers(source, exercise, students))
        for exercise in list_exercises(source)
    ]
    all_ids = {key: record.ids for key, record in source.results.students.items()}
    problems = [student.review.problem for student in students]
    problems += source.store.find_unmatched_files(all_ids).values()
    return _render_page("overview", summaries=summaries, problems=[*filter(None, problems)])


def show_exercise(exercise_name: str) -> str:
    exercise, answers = _load_answers(exercise_name)
    status, group_id = request.args.get("status", ""), request.args.get("group", "")
    return _render_page(
        "exercise",
        exercise=exercise,
        summary=summarize_exercise(exercise, answers),
        answers=filter_answers(answers, status, group_id),
        groups=find_groups(answers),
        describe_result=_describe_result,
        list_targets=list_targets,
        status=status,
        group_id=group_id,
    )


def show_answer(exercise_name: str, alias: str, error: str = "") -> str:
    exercise, answers = _load_answers(exercise_name)
    answer, item_index = _find_answer(answers, alias), _get_item_index(exercise)
    graded = _get_source().read_files(answer.student.key)
    return _render_page(
        "answer",
        **build_answer_context(exercise, answers, answer, graded, _hides_names()),
        exercise=exercise,
        item_index=item_index,
        neighbors=find_neighbors(answers, answer, item_index),
        progress=compute_progress(answers, item_index),
        error=error,
        model_alias=_MODEL_ALIAS,
        max_comment_length=MAX_COMMENT_LENGTH,
    )


def change_review(exercise_name: str, alias: str) -> ResponseReturnValue:
    source, changes = _get_source(), []
    try:
        with source.store.lock():
            exercise, answers = _load_answers(exercise_name)
            answer = _find_answer(answers, alias)
            actions = AnswerActions(source, exercise, answers, answer, request.form)
            changes = actions.changes
            message = actions.apply_form()
    except RejectedChangeError as error:
        return show_answer(exercise_name, alias, str(error)), error.status_code
    finally:
        if changes:
            source.on_change(changes)
    item_index = _get_item_index(exercise)
    if item_index is not None and request.form["action"] == "mark" and "clear" not in request.form:
        _, answers = _load_answers(exercise_name)
        neighbors = find_neighbors(answers, _find_answer(answers, alias), item_index)
        if neighbors.next_pending:
            alias = neighbors.next_pending.student.alias
            message = f"{answer.student.get_label(_hides_names())}: {message}"
        else:
            message += " Every answer now has a mark for this item."
    flash(message, "marking")
    item_id = request.args.get("item")
    return redirect(
        url_for(".show_answer", exercise_name=exercise_name, alias=alias, item=item_id), 303
    )


def move_marks(exercise_name: str) -> ResponseReturnValue:
    """Move the marks of renamed items and levels to those that the form chooses."""
    source, changes = _get_source(), []
    with source.store.lock():
        exercise, answers = _load_answers(exercise_name)
        editor = Editor(exercise.name, source.marker)
        moves = [
            (orphan, target)
            for orphan in {kind for answer in answers for kind in answer.orphans}
            for target in list_targets(exercise, orphan)
            if format_move(orphan, target) in request.form.getlist("move")
        ]
        for orphan, target in moves:
            for student in (answer.student for answer in answers if orphan in answer.orphans):
                review = source.store.get_review(student.key, student.record.ids)
                if entries := move_orphans(exercise, review, orphan, target, editor):
                    source.store.add_entries(student.key, student.record.ids, entries)
                    description = f"moved the mark of '{orphan.item}' to '{target.item}'"
                    changes.append(ReviewChange(student.key, exercise.name, description))
    if changes:
        source.on_change(changes)
    flash(f"Moved {format_count(len(changes), 'mark')}.", "marking")
    return redirect(url_for(".show_exercise", exercise_name=exercise_name), 303)


def format_move(orphan: MarkKind, target: MarkKind) -> str:
    return json.dumps([orphan, target])


def send_image(exercise_name: str, alias: str, file_index: int, image_index: int) -> Response:
    exercise, answers = _load_answers(exercise_name)
    if alias == _MODEL_ALIAS:
        graded = read_model_answer(exercise)
    else:
        graded = _get_source().read_files(_find_answer(answers, alias).student.key)
    try:
        filename = list_answer_files(exercise.name, graded.files)[file_index]
        image = Notebook(graded.notebooks[filename]).images[image_index]
    except LookupError:
        abort(404, "The answer has no such image.")
    headers = {"Content-Security-Policy": _IMAGE_POLICY}
    return Response(image.decode(), mimetype=image.media_type, headers=headers)


def set_name_visibility() -> ResponseReturnValue:
    session[HIDES_NAMES_KEY] = request.form.get("hide") == "true"
    overview_url, return_url = url_for(".show_overview"), request.form.get("return_to", "")
    is_own_page = return_url.startswith(f"{overview_url}exercises/") and return_url.isprintable()
    return redirect(return_url if is_own_page else overview_url, 303)


def refresh_outputs() -> ResponseReturnValue:
    if not (refresh := _get_source().refresh_outputs):
        abort(404, "These results are updated automatically.")
    flash(refresh(), "marking")
    return redirect(url_for(".show_overview"), 303)


def _get_source() -> MarkingSource:
    source: MarkingSource = g.marking_source
    return source


def _hides_names() -> bool:
    return bool(session.get(HIDES_NAMES_KEY))


def _load_answers(exercise_name: str) -> tuple[Exercise, list[Answer]]:
    source = _get_source()
    exercise = source.course.exercises.get(exercise_name)
    if exercise is None or exercise not in list_exercises(source):
        abort(404, "These results have no such exercise.")
    return exercise, list_answers(source, exercise, list_students(source, _hides_names()))


def _find_answer(answers: list[Answer], alias: str) -> Answer:
    answer = next((answer for answer in answers if answer.student.alias == alias), None)
    return answer or abort(404, "These results have no such student.")


def _get_item_index(exercise: Exercise) -> int | None:
    """Return the index of the item that is being marked across the class, if there is one."""
    item_ids, item_id = [item.id for item in exercise.rubric], request.args.get("item")
    return item_ids.index(item_id) if item_id in item_ids else None


def _describe_result(answer: Answer) -> str:
    text = next(iter(format_main_lines(answer.result)), "They fail the same tests.")
    return create_mask(answer.student.key, answer.student.record)(text) if _hides_names() else text


def _render_page(name: str, **context: Any) -> str:
    source = g.get("marking_source")
    return render_template(
        f"marking/{name}.html.jinja",
        source=source,
        exercises=list_exercises(source) if source else [],
        hides_names=_hides_names(),
        status_labels=STATUS_LABELS,
        format_move=format_move,
        **context,
    )


def _show_error(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return _render_page("error", error=error.description), error.code or 500
    return _render_page("error", error=str(error)), 500
