"""What each key does, and which view is shown. It does not touch the terminal."""

import sys
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.cli.common import print_text
from grader.cli.pager import capture_lines
from grader.cli.progress import load_shown_hint_count, mark_lesson_read, save_shown_hint_count
from grader.cli.reset import reset_and_describe
from grader.cli.watch_screen import views
from grader.cli.watch_screen.session import Session
from grader.cli.wrapping import print_wrapped
from grader.course.lessons import list_lesson_names
from grader.util.errors import UserError


class View(Enum):
    RESULT = auto()
    LESSON = auto()
    PICTURE = auto()
    MODEL_ANSWER = auto()
    LIST = auto()
    RESET_PROMPT = auto()


class Command(NamedTuple):
    label: str  # empty for a key that the screen does not list
    run: Callable[[], object]


class Screen:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.view = View.RESULT
        self.is_closed = False
        self.scroll_offset = 0  # the index of the first visible row; the frame clamps it
        self.cursor_index = 0  # in the list
        self._notice_lines: list[str] = []  # shown above the body until the next key
        self._hint_counts: dict[str, int] = {}  # of the visible hints, by exercise name

    def get_commands(self) -> dict[str, Command]:
        """Return the commands that are available now, by key, in the order of display."""
        session, exercise = self.session, self.session.exercise
        go_back = partial(self._open_view, View.RESULT)
        if self.view is View.RESET_PROMPT:
            cancel_commands = dict.fromkeys(("q", "escape"), Command("", go_back))
            reset_command = Command("reset", self._reset_exercise)
            return {"y": reset_command, "n": Command("cancel", go_back), **cancel_commands}
        commands = {}
        if self.view is View.LIST:
            check_all = partial(session.queue_checks, [*session.course.exercises])
            commands["enter"] = Command("choose", self._choose_exercise)
            commands["a"] = Command("check all", check_all)
        else:
            if exercise.hints:
                commands["h"] = Command("" if session.has_passed else "hint", self._show_hint)
            if session.has_model_answer:
                commands["s"] = Command(
                    "model answer", partial(self._toggle_view, View.MODEL_ANSWER)
                )
            if exercise.name in list_lesson_names(session.course):
                commands["r"] = Command("lesson", partial(self._toggle_view, View.LESSON))
            if exercise.picture_path.is_file():
                commands["p"] = Command("picture", partial(self._toggle_view, View.PICTURE))
        commands["l"] = Command("list", partial(self._toggle_view, View.LIST))
        if next_name := session.find_next_name():
            commands["n"] = Command("next", partial(self._select_exercise, next_name))
        commands["c"] = Command("check", partial(self._select_exercise, exercise.name))
        if self.view is View.RESULT:
            commands["x"] = Command("reset", partial(self._open_view, View.RESET_PROMPT))
            return commands | {"q": Command("quit", self.close)}
        if self.view is View.LIST:
            commands |= {key: commands[key]._replace(label="") for key in "lnc" if key in commands}
        return commands | {"q": Command("back", go_back), "escape": Command("", go_back)}

    def handle_key(self, key: str) -> None:
        if command := self.get_commands().get(key):
            self._notice_lines = []
            command.run()

    def move_by_rows(self, row_count: int) -> None:
        """Move the list's cursor, or scroll any other view. A negative `row_count` goes up."""
        if self.view is View.LIST:
            last_index = len(self.session.course.exercises) - 1
            self.cursor_index = max(0, min(self.cursor_index + row_count, last_index))
        else:
            self.scroll_offset = max(0, self.scroll_offset + row_count)

    def handle_changes(self, changed_paths: set[Path]) -> None:
        """Check the saved files. A visible picture is drawn again, and a lesson stays open."""
        previous_name = self.session.exercise.name
        self.session.handle_changes(changed_paths)
        if self.session.exercise.name != previous_name or self.session.course_error:
            self._notice_lines = []
            self._open_view(View.RESULT)
        elif self.view is View.PICTURE:
            self.session.queue_job(self.session.draw_job)

    def poll_jobs(self) -> bool:
        """Return whether the result of a job has changed."""
        job = self.session.poll_jobs()
        if job == self.session.check_job and self.view is View.RESULT:
            self.scroll_offset = 0
        return job is not None

    def handle_end_of_view(self) -> None:
        """Record that the last row of the view has been visible."""
        if self.view is View.LESSON:
            mark_lesson_read(self.session.course, self.session.exercise.name)

    def close(self) -> None:
        self.is_closed = True

    def render_body(self) -> list[str]:
        """Return the styled lines of the current view."""
        try:
            return capture_lines(self._print_body)
        except (UserError, OSError) as error:
            return capture_lines(partial(views.print_error, error))

    def _print_body(self) -> None:
        session = self.session
        match self.view:
            case View.RESULT:
                for line in self._notice_lines:
                    print_wrapped(line, indent="")
                if self._notice_lines:
                    print_text()
                views.print_result(session, self._hint_counts.get(session.exercise.name, 0))
            case View.LESSON:
                views.print_lesson(session)
            case View.PICTURE:
                views.print_picture(session)
            case View.MODEL_ANSWER:
                views.print_model_answer(session)
            case View.LIST:
                views.print_exercise_list(session, self.cursor_index)
            case View.RESET_PROMPT:
                question = f"Replace your {session.exercise.stub_path.name} with the stub?"
                print_wrapped(f"{question} A backup of it is kept.", indent="")

    def _open_view(self, view: View) -> None:
        self.view, self.scroll_offset = view, 0
        if view is View.LIST:
            self.cursor_index = [*self.session.course.exercises].index(self.session.exercise.name)
        elif view is View.PICTURE:
            self.session.results.pop(self.session.draw_job, None)
            self.session.request_job(self.session.draw_job)

    def _toggle_view(self, view: View) -> None:
        self._open_view(View.RESULT if self.view is view else view)

    def _select_exercise(self, name: str) -> None:
        self.session.select_exercise(name)
        self._open_view(View.RESULT)

    def _choose_exercise(self) -> None:
        self.move_by_rows(0)  # The course may have lost an exercise since the list opened.
        self._select_exercise([*self.session.course.exercises][self.cursor_index])

    def _show_hint(self) -> None:
        """Show the hints that were seen earlier or, if those are visible, one more."""
        course, exercise = self.session.course, self.session.exercise
        seen_count = load_shown_hint_count(course, exercise.name)
        count = max(seen_count, self._hint_counts.get(exercise.name, 0) + 1)
        self._hint_counts[exercise.name] = count = min(count, len(exercise.hints))
        save_shown_hint_count(course, exercise.name, count)
        self._open_view(View.RESULT)
        self.move_by_rows(sys.maxsize)

    def _reset_exercise(self) -> None:
        session = self.session
        try:
            self._notice_lines = reset_and_describe(session.course, session.exercise)
        except (UserError, OSError) as error:
            self._notice_lines = [f"Error: {error}"]
        self._select_exercise(session.exercise.name)
