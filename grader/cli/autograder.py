"""The entry point of Gradescope's `run_autograder`. Only course staff see its output."""

import json
from pathlib import Path

import click

from grader.lms.gradescope.autograder import Autograder
from grader.lms.gradescope.results import build_gradescope_results
from grader.util.errors import InternalError, UserError
from grader.util.files import write_atomically
from grader.util.text import escape_unprintable


@click.command()
@click.argument("root", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option(
    "--references", "checks_references", is_flag=True, help="Only check that the references pass."
)
def run_autograder(root: Path, checks_references: bool) -> None:
    """Grade ROOT/submission. With no score, write nothing, so that Gradescope shows an error."""
    results_path = root / "results" / "results.json"
    try:
        autograder = Autograder(root)
        if checks_references:
            if problems := autograder.find_reference_problems():
                raise InternalError("\n".join(problems))
            return
        results_path.parent.mkdir(exist_ok=True)
        results_path.unlink(missing_ok=True)
        graded = autograder.grade_submission()
        for comment in graded.withheld_comments:
            click.echo(
                escape_unprintable(f"Not shown, since the whole group would see it. {comment}")
            )
        results = build_gradescope_results(graded, autograder.assignment.policy.count_quizzes)
    except (InternalError, UserError) as error:
        raise click.ClickException(escape_unprintable(str(error))) from None
    write_atomically(results_path, json.dumps(results, indent=1))


if __name__ == "__main__":
    run_autograder()
