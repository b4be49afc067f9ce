"""`grader login`: check a token with the class server, and store it."""

import click

from grader.cli.common import course_option, print_text


@click.command()
@click.argument("url", required=False)
@course_option
def login(url: str | None) -> None:
    """Log in to your class's server, to submit and to take its quizzes.

    It asks for your token, or reads it from standard input. Your sign-in link works in place of
    the token, and then URL is optional. The token is stored for your user, outside the course.
    """
    import os

    from grader.cli.server_login import create_client, find_current_course, open_login_store
    from grader.remote.logins import SERVER_VARIABLE, TOKEN_VARIABLE, Login

    course, store = find_current_course(), open_login_store()
    server, token = _read_credentials(url)
    status = create_client(Login(server, token)).fetch_status()
    store.save_login(
        Login(server, token, status.key, status.course), course.root if course else None
    )
    user = f"{status.name} ({status.key})" if status.name else status.key
    print_text(f"Logged in to {status.course} as {user}.", bold=True)
    print_text(f"The token is stored in {store.path}.\n`grader logout` removes it.")
    for name in filter(os.environ.get, (SERVER_VARIABLE, TOKEN_VARIABLE)):
        print_text(f"Warning: {name} is set, and overrides this login.", fg="yellow")


def _read_credentials(url: str | None) -> tuple[str, str]:
    """Return the server's URL and the token. A bad URL is refused before the token is asked for."""
    from grader.remote.addresses import normalize_server_url, normalize_token, parse_sign_in_link
    from grader.util.errors import UserError

    if url and (credentials := parse_sign_in_link(url)):
        return credentials
    server = normalize_server_url(url) if url else None
    secret = _read_secret("Token or sign-in link" if server else "Sign-in link")
    if credentials := parse_sign_in_link(secret):
        if server not in (None, credentials[0]):
            raise UserError(f"That link is for {credentials[0]}, not for {server}.")
        return credentials
    if server is None:
        raise UserError("That is not a sign-in link. With a token, run `grader login URL`.")
    return server, normalize_token(secret)


def _read_secret(label: str) -> str:
    """Return a line from a hidden prompt, or else from standard input or LEVELCHECK_TOKEN."""
    import os
    import sys

    from grader.remote.logins import TOKEN_VARIABLE

    if sys.stdin is not None and sys.stdin.isatty():
        return str(click.prompt(f"{label} (not shown)", hide_input=True))
    line = sys.stdin.buffer.readline().decode("utf-8-sig", "replace") if sys.stdin else ""
    return line.strip() or os.environ.get(TOKEN_VARIABLE, "")
