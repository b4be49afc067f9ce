"""The `grader export` command, which writes files for other systems to import."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import assignment_option, course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.course.model import Course

_GRADEBOOK_FORMATS = ("canvas", "moodle")
_RESULTS_FORMATS = (*_GRADEBOOK_FORMATS, "feedback")
_FORMATS = (*_RESULTS_FORMATS, "gradescope", "anki", "moodle-xml", "qti")


@click.command()
@click.argument("format_name", metavar="FORMAT", type=click.Choice(_FORMATS, case_sensitive=False))
@click.argument(
    "results_location",
    metavar="[RESULTS]",
    required=False,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--out",
    "output_path",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The file to write.",
)
@click.option(
    "--gradebook",
    "--roster",
    "gradebook_path",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The LMS's own export or worksheet, to fill in. By default, the roster that `grade` used.",
)
@click.option(
    "--column",
    "column_name",
    metavar="NAME",
    help="The gradebook's column. By default, by its title.",
)
@assignment_option
@course_option
def export(
    format_name: str,
    results_location: Path | None,
    output_path: Path,
    gradebook_path: Path | None,
    column_name: str | None,
    assignment: str | None,
) -> None:
    """Write marks, feedback, quizzes and more for another system.

    \b
    FORMAT is one of:
      canvas      marks, for Canvas's gradebook
      moodle      marks, for Moodle's offline worksheet or its grade import
      feedback    a zip of feedback files, for Canvas's or Moodle's bulk upload
      gradescope  an autograder zip
      anki        every deck, as one .apkg
      moodle-xml  the quizzes, for Moodle's question bank
      qti         the quizzes, as a zip for Canvas to import

    RESULTS is a directory that `grader grade` wrote. By default, the last for this assignment.
    """
    if format_name not in _GRADEBOOK_FORMATS and (gradebook_path or column_name):
        raise click.UsageError("--gradebook and --column are only for canvas and moodle.")
    if format_name not in _RESULTS_FORMATS and results_location:
        raise click.UsageError("RESULTS is only for canvas, moodle and feedback.")
    course = load_current_course()
    output_path.parent.mkdir(parents=True, exist_ok=True)
    if format_name in _GRADEBOOK_FORMATS:
        lines = _export_scores(
            format_name,
            course,
            assignment,
            results_location,
            gradebook_path,
            column_name,
            output_path,
        )
    elif format_name == "feedback":
        from grader.lms.feedback_zip import write_feedback_zip
        from grader.lms.gradebooks.results_source import load_export_source

        source = load_export_source(course, assignment, results_location)
        lines = write_feedback_zip(source, output_path)
    else:
        lines = _export_course(format_name, course, assignment, output_path)
    for line in lines:
        print_text(line)


def _export_scores(
    format_name: str,
    course: "Course",
    assignment: str | None,
    results_location: Path | None,
    gradebook_path: Path | None,
    column_name: str | None,
    output_path: Path,
) -> list[str]:
    """Write a gradebook file, and return the lines to print."""
    from grader.lms.gradebooks.export import export_scores
    from grader.lms.gradebooks.results_source import load_export_source
    from grader.util.text import format_count

    source = load_export_source(course, assignment, results_location)
    upload = export_scores(
        course, format_name, source.results, gradebook_path, column_name, output_path
    )
    count = format_count(len(upload.written_keys), "mark")
    summary = f"Wrote {count} to {output_path}, from {source.path}."
    return [summary, *source.notes, *upload.format_report()]


def _export_course(
    format_name: str, course: "Course", assignment_name: str | None, output_path: Path
) -> list[str]:
    """Write an autograder, decks or quizzes, and return the lines to print."""
    from grader.util.text import format_count

    assignment = course.get_assignment(assignment_name)
    if format_name == "gradescope":
        from grader.lms.gradescope import write_autograder
        from grader.lms.gradescope.scope import format_scope_notes

        write_autograder(course, assignment, output_path)
        lines = [
            f"Wrote {output_path}. It holds the solutions: upload it to Gradescope, and only there."
        ]
        if not assignment_name and len(course.assignments) > 1:
            lines.append("It marks the whole course. For one assignment, add --assignment NAME.")
        return lines + format_scope_notes(course, assignment)
    if format_name == "anki":
        from grader.study.cards.anki import write_apkg

        lines = [f"Wrote {format_count(write_apkg(course, output_path), 'card')} to {output_path}."]
        return (
            [*lines, "Decks belong to the whole course, so all are there."]
            if assignment_name
            else lines
        )
    from grader.study.quiz.moodle_xml import write_moodle_xml
    from grader.study.quiz.qti import write_qti

    write_quizzes = write_qti if format_name == "qti" else write_moodle_xml
    omission_notes = write_quizzes(course, assignment, output_path)
    return [f"Wrote {output_path}.", *omission_notes]
