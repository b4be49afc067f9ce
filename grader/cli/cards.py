"""`grader cards`: study the flashcards that are due."""

import click

from grader.cli.common import course_option, load_study_course


@click.command()
@click.argument("decks", nargs=-1, metavar="[DECK]...")
@click.option("--card", "card_ids", multiple=True, metavar="ID", help="Just this card. Repeatable.")
@click.option("--weak", is_flag=True, help="Just the cards that you have been missing.")
@click.option("--cram", is_flag=True, help="Practise, due or not, and leave the schedule alone.")
@click.option(
    "--new",
    "new_per_day",
    type=click.IntRange(0, 10**6),
    metavar="N",
    help="Today's limit on new cards.",
)
@click.option("--stats", is_flag=True, help="Show what is due, what is weak and the coming week.")
@click.option("--json", "as_json", is_flag=True, help="Give that view as JSON.")
@click.option("--undo", is_flag=True, help="Take back the last answer of an earlier session.")
@click.option("--search", "search_text", metavar="WORDS", help="List the cards with these words.")
@click.option(
    "--suspend", "suspend_ids", multiple=True, metavar="ID", help="Stop showing a card. Repeatable."
)
@click.option(
    "--unsuspend", "unsuspend_ids", multiple=True, metavar="ID", help="Show it again. Repeatable."
)
@click.option("--suspended", "suspended_only", is_flag=True, help="List the suspended cards.")
@course_option
def cards(
    decks: tuple[str, ...],
    card_ids: tuple[str, ...],
    weak: bool,
    cram: bool,
    new_per_day: int | None,
    stats: bool,
    as_json: bool,
    undo: bool,
    search_text: str | None,
    suspend_ids: tuple[str, ...],
    unsuspend_ids: tuple[str, ...],
    suspended_only: bool,
) -> None:
    """Study the flashcards that are due, and some new ones.

    Space shows the answer, 1 to 4 rate how well you knew it, s suspends the card, u undoes
    and q quits. Each answer is saved at once. From a pipe, each line is one key.
    """
    from grader.study.cards.session import ReviewOptions

    options = ReviewOptions(decks, card_ids, weak, cram, new_per_day)
    shows_overview = stats or as_json
    if card_ids and weak:
        raise click.UsageError("--card and --weak each choose the cards. Give one of them.")
    lists_cards = search_text is not None or suspended_only
    actions = {"--undo": undo, "--suspend": suspend_ids, "--unsuspend": unsuspend_ids}
    action_names = [name for name, value in actions.items() if value]
    if action_names and (
        action_names[1:] or lists_cards or shows_overview or options != ReviewOptions()
    ):
        raise click.UsageError(f"{action_names[0]} takes no deck and no other option.")
    if lists_cards and (shows_overview or options != ReviewOptions(decks)):
        raise click.UsageError("--search and --suspended go only with decks and each other.")
    if search_text is not None and not search_text.strip():
        raise click.UsageError("--search needs at least one word.")
    if (shows_overview or new_per_day is not None) and not options.follows_schedule:
        raise click.UsageError("--stats, --json and --new do not go with --card, --weak or --cram.")

    if shows_overview:
        from grader.cli.cards_overview import show_overview

        show_overview(load_study_course(), options, as_json)
    elif lists_cards:
        from grader.cli.cards_catalog import show_search_results

        show_search_results(load_study_course(), decks, search_text or "", suspended_only)
    elif suspend_ids or unsuspend_ids:
        from grader.cli.cards_catalog import change_suspension

        change_suspension(load_study_course(), suspend_ids or unsuspend_ids, bool(suspend_ids))
    else:
        from grader.cli.cards_session import run_review_session, undo_last_review

        if undo:
            undo_last_review(load_study_course())
        else:
            run_review_session(load_study_course(), options)
