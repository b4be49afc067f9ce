"""Renders feedback/STUDENT.md."""

from functools import lru_cache

from grader.reporting.markdown import (
    escape_markdown,
    format_code_block,
    format_paragraphs,
    format_quotation,
)
from grader.reporting.student_view import ExerciseSection, StudentFeedback
from grader.reporting.templating import create_environment

_CACHE_SIZE = 4096


class FeedbackPageRenderer:
    """Renders one assignment's pages. A section that students share is rendered once."""

    def __init__(self, title: str) -> None:
        environment = create_environment(autoescape=False)
        # This drops Jinja2's default globals, which are unused and would be copied for each page.
        environment.globals = {"title": title}
        environment.filters.update(
            escape_markdown=lru_cache(_CACHE_SIZE)(escape_markdown),
            format_code_block=format_code_block,
            format_paragraphs=format_paragraphs,
            format_quotation=format_quotation,
        )
        self._page_template = environment.get_template("feedback.md.jinja")
        self._section_template = environment.get_template("exercise.md.jinja")
        self._render_cached_section = lru_cache(_CACHE_SIZE)(self._render_section)

    def render_page(self, feedback: StudentFeedback) -> str:
        return self._page_template.render(
            feedback=feedback,
            score_rows=feedback.score_rows,
            rendered_sections=map(self._render_cached_section, feedback.exercises),
        )

    def _render_section(self, section: ExerciseSection) -> str:
        return self._section_template.render(section=section)
