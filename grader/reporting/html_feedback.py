"""Renders one student's feedback as HTML that needs no script and no other file."""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from grader.reporting.listings import ListingBuilder
from grader.reporting.student_view import (
    ExerciseSection,
    SectionCache,
    StudentFeedback,
    build_feedback,
    build_unscored_feedback,
)
from grader.reporting.templating import format_hash_sources, load_html_template
from grader.results.records import StudentRecord

_CACHE_SIZE = 4096


def render_feedback_page(
    title: str,
    key: str,
    record: StudentRecord,
    files: Mapping[str, bytes] | None = None,
    *,
    count_quizzes: bool = False,
    show_scores: bool = True,
) -> str:
    """Return a self-contained page. `files` are the graded files, to list beside the feedback.

    Unless `show_scores`, the page has nothing that the hidden tests or a marker decided.
    """
    feedback = _build_feedback(key, record, count_quizzes, show_scores)
    return load_html_template("feedback.html.jinja").render(
        title=title,
        feedback=feedback,
        body=render_feedback_body(feedback, ListingBuilder(files or {})),
        policy=f"default-src 'none'; style-src {format_hash_sources('style.css')}",
    )


def render_feedback_fragment(
    record: StudentRecord,
    files: Mapping[str, bytes] | None = None,
    *,
    count_quizzes: bool = False,
    show_scores: bool = True,
) -> Markup:
    """Return what `render_feedback_page` puts below its heading, for a page of the caller's."""
    feedback = _build_feedback("", record, count_quizzes, show_scores)
    return render_feedback_body(feedback, ListingBuilder(files or {}))


def _build_feedback(
    key: str, record: StudentRecord, count_quizzes: bool, show_scores: bool
) -> StudentFeedback:
    if show_scores:
        return build_feedback(key, record, SectionCache(), count_quizzes)
    return build_unscored_feedback(key, record)


def render_feedback_body(
    feedback: StudentFeedback,
    listings: ListingBuilder,
    grader_problems: Mapping[str, str] | None = None,
) -> Markup:
    """Return the scores, and each exercise beside its code. `grader_problems` is for staff only."""
    html = load_html_template("feedback_body.html.jinja").render(
        feedback=feedback,
        listings=listings,
        grader_problems=grader_problems or {},
        render_section=_render_section,
        render_score_row=_render_score_row,
    )
    return Markup(html)


@lru_cache(_CACHE_SIZE)
def _render_section(section: ExerciseSection) -> tuple[Markup, Markup]:
    """Return the heading and the result of `section`, which many students may share."""
    return _call_macro("render_exercise_heading", section), _call_macro("render_result", section)


@lru_cache(_CACHE_SIZE)
def _render_score_row(label: str, score_text: str, exercise_number: int) -> Markup:
    return _call_macro("render_score_row", label, score_text, exercise_number)


def _call_macro(name: str, *arguments: object) -> Markup:
    html: Markup = getattr(load_html_template("macros.html.jinja").module, name)(*arguments)
    return html
