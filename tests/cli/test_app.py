"""The command table."""

import click

from grader.cli.app import COMMAND_SUMMARIES_BY_HEADING, app


def test_each_summary_is_the_first_sentence_of_its_command():
    context = click.Context(app)
    for summaries in COMMAND_SUMMARIES_BY_HEADING.values():
        for name, summary in summaries.items():
            assert summary == app.get_command(context, name).get_short_help_str(68)
