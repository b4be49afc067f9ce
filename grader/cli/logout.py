"""`grader logout`: delete a stored token."""

import click

from grader.cli.common import course_option, print_text


@click.command()
@course_option
def logout() -> None:
    """Remove your stored token from this computer."""
    from grader.cli.server_login import find_current_course, open_login_store

    store = open_login_store()
    login = store.find_login(find_current_course())
    if login and any(login.server == stored.server for stored in store.list_logins()):
        store.remove_login(login.server)
        print_text(f"Logged out of {login.server}.")
    else:
        print_text("No token is stored for this course.")
