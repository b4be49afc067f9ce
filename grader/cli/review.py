"""`grader review`: serves the marking pages on loopback."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import assignment_option, course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.course.model import Course


@click.command()
@click.argument("location", metavar="[RESULTS]", required=False, type=click.Path(path_type=Path))
@assignment_option
@click.option("--marker", metavar="NAME", help="Saved with each mark. By default, your login name.")
@click.option("--hide-names", is_flag=True, help="Start with the students' names hidden.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@course_option
def review(
    location: Path | None,
    assignment: str | None,
    marker: str | None,
    hide_names: bool,
    port: int,
    no_browser: bool,
) -> None:
    """Mark rubrics and comment on answers, in the browser.

    RESULTS is a directory that `grader grade` wrote: by default, the latest. Each change is saved
    at once in the course's reviews directory. No student's code is run.
    """
    import getpass
    import signal
    import sys
    import threading
    import webbrowser

    from waitress.server import create_server

    from grader.util.errors import UserError
    from grader.web.local import LOOPBACK_ADDRESS, AccessTokens, LocalResults, create_local_app

    course = load_current_course()
    output_directory = _find_output_directory(course, location, assignment)
    results = LocalResults(course.root, output_directory, marker or getpass.getuser())
    results.preload()
    tokens = AccessTokens()
    app = create_local_app(results, tokens, hide_names)
    try:
        server = create_server(app, host=LOOPBACK_ADDRESS, port=port, threads=8)
    except OSError as error:
        raise UserError(f"Port {port} cannot be used ({error.strerror}). Omit --port.") from None
    url = f"http://{LOOPBACK_ADDRESS}:{server.effective_port}/?token="  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print_text(f"Marking {output_directory}. Open this link, and keep it to yourself:")
    print_text(f"  {url}{tokens.reusable}", bold=True)
    print_text("Press Ctrl-C to finish, which updates the marks and the feedback.")
    if sys.stdout.isatty() and not no_browser:
        threading.Thread(
            target=webbrowser.open, args=[url + tokens.single_use], daemon=True
        ).start()
    server.run()  # It returns on KeyboardInterrupt.
    print_text(f"\n{results.refresh_outputs()}")


def _find_output_directory(course: "Course", location: Path | None, name: str | None) -> Path:
    """Return the results of the assignment `name` or, for None, those that were graded last."""
    from grader.grading.results_location import NotGradedError, find_results_file
    from grader.reporting.output_directory import RESULTS_FILENAME
    from grader.util.errors import UserError
    from grader.util.log import log_and_suppress

    if location and location.is_file() and location.name != RESULTS_FILENAME:
        raise UserError("is not a directory that `grader grade` wrote.", location)
    if name:
        return find_results_file(course, course.get_assignment(name), location).parent
    paths = []
    for assignment in course.assignments.values():
        with log_and_suppress(NotGradedError, action=f"find the results of {assignment.name}"):
            paths.append(find_results_file(course, assignment, location))
    paths = paths or [find_results_file(course, course.get_assignment(None), location)]
    return max(paths, key=lambda path: path.stat().st_mtime).parent
