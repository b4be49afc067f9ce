"""Lays a `Screen` out in rows: the title and progress, the body, the status and the keys."""

from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.formatted_text.utils import fragment_list_width, split_lines
from prompt_toolkit.utils import get_cwidth

from grader.cli.common import style_text
from grader.cli.waiting import format_waiting_message
from grader.cli.watch_screen.screen import Screen, View
from grader.course.layout import EXERCISES_DIRECTORY

Row = StyleAndTextTuples

_PROGRESS_BAR_WIDTH = 15
_MIN_PATH_WIDTH = 70  # A narrower screen shows the filename without its directory.
_SPINNER_FRAMES = "|/-\\"
_SPINNER_FRAMES_PER_SECOND = 8


class Frame:
    """Keeps the rows of the body until `invalidate_rows`, since the spinner redraws often."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._rows: tuple[list[Row], list[Row]] | None = None  # of the body, and of the keys
        self._width = 0
        self._was_at_end = False
        self.body_height = 1

    def invalidate_rows(self) -> None:
        self._rows, self._was_at_end = None, False

    def render_rows(self, width: int, height: int) -> list[Row]:
        """Return at most `height` rows of at most `width` columns, and clamp the scroll offset."""
        screen = self._screen
        if self._rows is None or width != self._width:
            self._rows, self._width = (self._render_body(width), self._render_keys(width)), width
        body_rows, key_rows = self._rows
        self.body_height = body_height = max(1, height - 2 - len(key_rows))
        offset = screen.scroll_offset
        if screen.view is View.LIST:
            offset = max(min(offset, screen.cursor_index), screen.cursor_index + 1 - body_height)
        screen.scroll_offset = offset = max(0, min(offset, len(body_rows) - body_height))
        visible_rows = body_rows[offset : offset + body_height]
        is_at_end = offset + body_height >= len(body_rows)
        if is_at_end and not self._was_at_end:
            screen.handle_end_of_view()
        self._was_at_end = is_at_end
        position = ""
        if len(body_rows) > body_height:
            position = f"lines {offset + 1}-{offset + len(visible_rows)} of {len(body_rows)}"
            position = f"{'b up' if is_at_end else 'space more'}, {position}"
        return [
            _join_sides(self._format_title(width), self._format_progress(), width, "reverse"),
            *visible_rows,
            *[[] for _ in range(body_height - len(visible_rows))],
            _join_sides(self._format_status(), position, width, "fg:ansicyan"),
            *key_rows,
        ][:height]

    def _render_body(self, width: int) -> list[Row]:
        text = "\n".join(self._screen.render_body())
        lines = [_split_into_rows(line, width) for line in split_lines(_parse_ansi(text))]
        row_limit = 1 if self._screen.view is View.LIST else None  # The cursor indexes rows.
        return [row for rows in lines for row in rows[:row_limit]]

    def _render_keys(self, width: int) -> list[Row]:
        rows: list[Row] = [[]]
        labels = {key: command.label for key, command in self._screen.get_commands().items()}
        if self._screen.view is View.LIST:
            labels = {"up/down": "move"} | labels
        for key, label in labels.items():
            if label:
                item: Row = [("bold", key), ("", f" {label}")]
                if rows[-1] and fragment_list_width(rows[-1] + item) + 2 > width:
                    rows.append([])
                rows[-1] += [("", "  " if rows[-1] else ""), *item]
        return rows

    def _format_title(self, width: int) -> str:
        filename = self._screen.session.exercise.stub_path.name
        return f" {filename}" if width < _MIN_PATH_WIDTH else f" {EXERCISES_DIRECTORY}/{filename}"

    def _format_progress(self) -> str:
        session = self._screen.session
        exercise_count = len(session.course.exercises)
        passed_count = exercise_count - len(session.list_unfinished_names())
        bar = "#" * (_PROGRESS_BAR_WIDTH * passed_count // exercise_count)
        return f"[{bar:-<{_PROGRESS_BAR_WIDTH}}] {passed_count} of {exercise_count} passed "

    def _format_status(self) -> str:
        session = self._screen.session
        if run := session.active_run:
            frame_index = int(run.elapsed_seconds * _SPINNER_FRAMES_PER_SECOND)
            activity = f"{run.job.kind.value} {run.job.exercise_name}"
            message = format_waiting_message(activity, run.elapsed_seconds)
            return f"{_SPINNER_FRAMES[frame_index % len(_SPINNER_FRAMES)]} {message}"
        check_time = session.result_times.get(session.check_job)
        return f"Checked at {check_time}. Save to check again." if check_time else ""


def _parse_ansi(text: str) -> Row:
    return to_formatted_text(ANSI(text))


def _split_into_rows(line: Row, width: int) -> list[Row]:
    """Split `line` into one or more rows of at most `width` columns."""
    rows: list[Row] = [[]]
    column = 0
    for style, text, *_ in line:
        for character in text:
            if (column := column + get_cwidth(character)) > width:
                rows.append([])
                column = get_cwidth(character)
            rows[-1].append((style, character))
    return rows


def _join_sides(left: str, right: str, width: int, style: str) -> Row:
    """Return one row with `right` at its right edge, and as much of `left` as fits."""
    left_width = max(0, width - get_cwidth(right) - 1)
    left_row = _split_into_rows([(style, style_text(left))], left_width)[0]
    padding = " " * (width - fragment_list_width(left_row) - get_cwidth(right))
    return _split_into_rows([*left_row, (style, padding + right)], width)[0]
