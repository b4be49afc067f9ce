"""The `grader serve` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, find_current_course_root, print_text

if TYPE_CHECKING:
    from grader.server.service import ClassService

_CONFINEMENT_ADVICE = "The server needs Linux with Landlock (5.13 or later), or WSL2."


@click.command()
@click.option(
    "--roster",
    "roster_path",
    required=True,
    metavar="CSV",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The class list, or a gradebook export.",
)
@click.option(
    "--data",
    "data_directory",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where attempts, tokens and the log are kept.",
)
@click.option(
    "--host", default="127.0.0.1", show_default=True, metavar="H", help="The address to listen on."
)
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free port.",
)
@click.option(
    "--jobs",
    "-j",
    "job_count",
    type=click.IntRange(1, 64),
    metavar="N",
    help="How many cores to grade for. By default, all of them.",
)
@click.option(
    "--rate-limit",
    default=20,
    show_default=True,
    type=click.IntRange(1, 10**6),
    metavar="N",
    help="How many attempts a student can make in ten minutes.",
)
@click.option(
    "--max-upload",
    "max_upload_megabytes",
    default=32,
    show_default=True,
    type=click.IntRange(5, 250),
    metavar="MB",
    help="The largest upload.",
)
@click.option(
    "--proxy",
    "proxy_address",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="The reverse proxy, whose X-Forwarded-Proto header is trusted.",
)
@click.option(
    "--release",
    "released_names",
    multiple=True,
    metavar="NAME",
    help="Let students download this assignment. Repeat it for several.",
)
@click.option(
    "--print-links",
    "prints_links",
    is_flag=True,
    help="For a trial: print new sign-in links for a teacher and for the first student.",
)
@course_option
def serve(
    roster_path: Path,
    data_directory: Path,
    host: str,
    port: int,
    job_count: int | None,
    rate_limit: int,
    max_upload_megabytes: int,
    proxy_address: str,
    released_names: tuple[str, ...],
    prints_links: bool,
) -> None:
    """Run the class server, where students submit and staff mark.

    Issue tokens with `grader tokens`. `grader grade DIR` reads the data like a download.
    """
    import signal
    import sys

    from grader.engine.engine import ConfinementError, can_fork, count_usable_cores
    from grader.util.errors import UserError

    if not can_fork():
        raise UserError(f"Students' code cannot be confined here. {_CONFINEMENT_ADVICE}")
    from grader.server.app import create_app
    from grader.server.http_server import create_http_server, open_listener
    from grader.server.logs import configure_server_log
    from grader.server.options import ServerOptions
    from grader.server.service import ClassService

    configure_server_log(sys.stderr)
    options = ServerOptions(
        find_current_course_root(),
        roster_path.absolute(),
        data_directory.resolve(),
        job_count or count_usable_cores(),
        rate_limit,
        max_upload_megabytes * 10**6,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ClassService(options) as service, open_listener(host, port) as listener:
            _release_assignments(service, released_names)
            service.start_grading()
            server = create_http_server(create_app(service), listener, proxy_address)
            _print_address(service, host, listener.getsockname(), prints_links)
            server.run()
    except ConfinementError as error:
        raise UserError(
            f"Students' code cannot be confined here ({error}), so the server was not started. "
            f"{_CONFINEMENT_ADVICE}"
        ) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _release_assignments(service: "ClassService", names: tuple[str, ...]) -> None:
    from grader.class_api.models import AssignmentUpdate
    from grader.server.audit_log import COMMAND_LINE
    from grader.server.errors import ServiceError
    from grader.util.errors import UserError

    for name in names:
        try:
            service.assignments.update_settings(COMMAND_LINE, name, AssignmentUpdate("released"))
        except ServiceError as error:
            raise UserError(str(error)) from None


def _print_address(
    service: "ClassService", host: str, address: tuple[str, int], prints_links: bool
) -> None:
    from ipaddress import ip_address

    from grader.class_api.routes import format_sign_in_link
    from grader.server.audit_log import COMMAND_LINE

    url = f"http://{f'[{host}]' if ':' in host else host}:{address[1]}"
    print_text(f"Serving {service.course.title} at {url}", bold=True)
    if not ip_address(address[0]).is_loopback:
        print_text("This is plain HTTP. Let only an HTTPS reverse proxy reach this port.", err=True)
    if prints_links:
        student = next(iter(service.accounts.get_students().values()))
        teacher_token = service.accounts.issue_token("teacher", "Teacher", "Teacher")
        student_token = service.accounts.issue_token("student", student.key, student.name)
        service.audit_log.record(COMMAND_LINE, "issue tokens", details=f"Teacher, {student.key}")
        print_text(f"Teacher: {format_sign_in_link(url, teacher_token)}")
        print_text(
            f"Student ({student.name or student.key}): {format_sign_in_link(url, student_token)}"
        )
