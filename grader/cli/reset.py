"""`grader reset`: restore an exercise's stub."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.course.exercise import Exercise
    from grader.course.model import Course
    from grader.handout.stubs import Stub


@click.command()
@click.argument("name")
@course_option
def reset(name: str) -> None:
    """Start an exercise again. A backup of your file is kept.

    The backup is in .levelcheck/backups/, and never replaces an earlier one.
    """
    from grader.course.model import MissingStubError
    from grader.handout.stubs import find_original_stub, write_stub

    try:
        course = load_current_course()
    except MissingStubError as error:  # The course does not load until the file is restored.
        if error.exercise.name != Path(name).stem:
            raise
        write_stub(error.exercise, stub := find_original_stub(error.exercise))
        print_text(_format_restoration(stub))
        return
    for line in reset_and_describe(course, course.get_exercise(name)):
        print_text(line)


def _format_restoration(stub: "Stub") -> str:
    return f"Restored {stub.relative_path} from {stub.origin}."


def reset_and_describe(course: "Course", exercise: "Exercise") -> list[str]:
    """Reset `exercise`, and return lines that say what was done. Raises UserError or OSError."""
    from grader.cli.progress import delete_saved_check, mark_exercise_selected
    from grader.handout.stubs import reset_exercise

    stub, is_changed, backup_paths = reset_exercise(course, exercise)
    if not is_changed:
        return [f"Nothing was changed: {stub.relative_path} equals the stub from {stub.origin}."]
    delete_saved_check(course, exercise.name)
    mark_exercise_selected(course, exercise.name)
    return [
        _format_restoration(stub),
        *(f"Your version is in {p.relative_to(course.root).as_posix()}." for p in backup_paths),
        "If the file is open in an editor, reload it before you save.",
    ]
