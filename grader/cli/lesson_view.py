"""Shows a lesson, or the list of lessons: in pages on a terminal, and as plain text elsewhere."""

from grader.cli.common import style_text
from grader.cli.pager import page_text
from grader.cli.progress import load_read_lessons, mark_lesson_read
from grader.course.lessons import list_lesson_names, read_lesson
from grader.course.model import Course
from grader.study.lesson_layout import find_title, layout_lesson
from grader.study.text_layout import get_text_width
from grader.util.errors import UserError
from grader.util.text import truncate_text

_RESERVED_ROW_COUNT = 3  # a blank line, the next step, and a prompt
_MIN_TITLE_WIDTH = 10


def show_lesson(course: Course, name: str) -> bool:
    """Show the lesson `name`, and return whether its end was reached, which marks it as read.

    `name` is one of `list_lesson_names(course)`; an exercise's lesson has the exercise's name.
    This returns as soon as the last page is printed, so a caller that clears the screen must
    first wait for a key if the result is True. Raises UserError if the file cannot be shown.
    """
    is_finished = page_text(format_lesson(course, name), _RESERVED_ROW_COUNT)
    if is_finished:
        mark_lesson_read(course, name)
    return is_finished


def format_lesson(course: Course, name: str) -> str:
    """Return the lesson `name`, styled and wrapped. Raises UserError if it cannot be shown."""
    return "\n".join(
        style_text(line.text, bold=True) if line.is_heading else line.text
        for line in layout_lesson(read_lesson(course, name), get_text_width())
    )


def show_lesson_list(course: Course) -> None:
    """Show each lesson's name and title, and whether it has been read."""
    names, read_names = list_lesson_names(course), load_read_lessons(course)
    name_width = max(map(len, names))
    read_count = len(read_names.intersection(names))
    lines = [style_text(f"Lessons: {read_count} of {len(names)} read", bold=True)]
    for name in names:
        columns = f"  {'read' if name in read_names else '':4}  {name:{name_width}}  "
        title_width = max(get_text_width() - len(columns), _MIN_TITLE_WIDTH)
        title = truncate_text(_read_title(course, name), title_width)
        lines.append(style_text(f"{columns}{title}".rstrip()))
    page_text("\n".join(lines), _RESERVED_ROW_COUNT)


def _read_title(course: Course, name: str) -> str:
    try:
        return find_title(read_lesson(course, name))
    except UserError:  # One invalid lesson must not hide the others.
        return "(cannot be shown)"
