"""The `grader tokens` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, print_text

if TYPE_CHECKING:
    from grader.server.token_admin import TokenAdmin


@click.command()
@click.option(
    "--roster",
    "roster_path",
    metavar="CSV",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Issue a token to each student on this list.",
)
@click.option(
    "--data",
    "data_directory",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The server's data directory.",
)
@click.option(
    "--out",
    "output_path",
    metavar="CSV",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the new tokens. Without it, they are printed.",
)
@click.option(
    "--student",
    "student_names",
    multiple=True,
    metavar="ID",
    help="Of the roster, only this student.",
)
@click.option(
    "--new",
    "is_new_only",
    is_flag=True,
    help="Of the roster, only students who have no valid token.",
)
@click.option(
    "--teacher", "teacher_names", multiple=True, metavar="NAME", help="Issue a teacher's token."
)
@click.option(
    "--assistant",
    "assistant_names",
    multiple=True,
    metavar="NAME",
    help="Issue an assistant's token.",
)
@click.option(
    "--url",
    "base_url",
    metavar="URL",
    help="The server's public address. Adds a column of sign-in links.",
)
@click.option(
    "--revoke",
    "revoked_names",
    multiple=True,
    metavar="WHO",
    help="Revoke all tokens of a student or a member of staff, or one given token.",
)
@click.option("--list", "lists_tokens", is_flag=True, help="List who has tokens.")
@course_option
def tokens(
    roster_path: Path | None,
    data_directory: Path,
    output_path: Path | None,
    student_names: tuple[str, ...],
    is_new_only: bool,
    teacher_names: tuple[str, ...],
    assistant_names: tuple[str, ...],
    base_url: str | None,
    revoked_names: tuple[str, ...],
    lists_tokens: bool,
) -> None:
    """Issue, list and revoke the class server's tokens.

    Earlier tokens stay valid until they are revoked. The server may be running. A token is shown
    only once, since only its digest is stored.
    """
    from grader.server.token_admin import Holder, format_token_table, open_token_admin
    from grader.util.errors import UserError
    from grader.util.text import format_count

    staff = [Holder("teacher", name.strip(), name.strip()) for name in teacher_names]
    staff += [Holder("assistant", name.strip(), name.strip()) for name in assistant_names]
    if (student_names or is_new_only) and not roster_path:
        raise UserError("--student and --new need --roster.")
    if not (roster_path or staff or revoked_names or lists_tokens):
        raise UserError("Give --roster, --teacher, --assistant, --revoke or --list.")
    # With another action, --roster alone only says who the students are.
    issues_to_students = (
        student_names
        or is_new_only
        or (roster_path and not (staff or revoked_names or lists_tokens))
    )
    issues_tokens = bool(issues_to_students or staff)
    with open_token_admin(data_directory, roster_path, can_create=issues_tokens) as admin:
        for count, holder_name in map(admin.revoke_tokens, revoked_names):
            print_text(f"Revoked {format_count(count, 'token')} of {holder_name}.", err=True)
        if issues_tokens:
            students = (
                admin.select_students(student_names, is_new_only) if issues_to_students else []
            )
            issued = admin.issue_tokens([*students, *staff], output_path, base_url)
            if output_path:
                print_text(
                    f"Wrote {format_count(len(issued), 'token')} to {output_path}. "
                    "Send each person their own, and then delete the file."
                )
            else:
                click.echo(format_token_table(issued, base_url).replace("\r\n", "\n"), nl=False)
        if lists_tokens:
            _print_token_list(admin)


def _print_token_list(admin: "TokenAdmin") -> None:
    for token in admin.accounts.list_tokens():
        state = f"revoked {token.revoked_at}" if token.revoked_at else "valid"
        name = f" ({token.name})" if token.name not in ("", token.key) else ""
        print_text(f"{token.role:<9}  issued {token.issued_at}  {token.key}{name}: {state}")
