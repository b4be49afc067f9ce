"""`grader release`: write an assignment's handout."""

from pathlib import Path

import click

from grader.cli.common import assignment_option, course_option, load_current_course, print_text


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@assignment_option
@course_option
def release(directory: Path, assignment: str | None) -> None:
    """Write the students' directory, with nothing secret in it.

    Releasing into the same directory again adds to it, and overwrites nobody's work.
    """
    from grader.cli.progress_bar import ProgressBar
    from grader.cli.wrapping import print_wrapped
    from grader.handout.release import release_assignment

    course = load_current_course()
    selected_assignment = course.get_assignment(assignment)
    with ProgressBar() as progress:
        summary = release_assignment(course, selected_assignment, directory, progress.report)
    print_text(f"Released {selected_assignment.title} to {directory}.", bold=True)
    for label, names in (
        ("Exercises", summary.exercises),
        ("Quizzes", summary.quizzes),
        ("Secret quizzes, which stay on the server", summary.secret_quizzes),
        ("Lessons", summary.lessons),
        ("Decks", summary.decks),
        ("Other files", summary.extra_files),
        ("Left out, as nothing released uses them", summary.excluded_files),
        ("Edited in the handout, so kept as they are", summary.edited_files),
    ):
        if names:
            print_wrapped(f"{label}: {', '.join(names)}")
    for name in summary.withdrawn_quizzes:
        print_wrapped(
            f"Warning: the secret quiz {name} was in this handout, and is now removed. Anyone who "
            "already has the handout has its keys.",
            indent="",
        )
    if "course.yaml" in summary.edited_files:
        print_text("To bring the handout's course.yaml up to date, delete it and release again.")
    print_text("Give students the whole directory. Its README.md tells them how to start.")
