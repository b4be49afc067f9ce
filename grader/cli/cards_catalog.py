"""The options of `grader cards` that search, list, suspend and unsuspend cards."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from grader.cli.common import print_text
from grader.cli.pager import page_sections
from grader.course.model import Course
from grader.study.cards.catalog import CardListing, search_cards, set_cards_suspended
from grader.study.text_layout import format_for_terminal
from grader.util.text import format_count


def show_search_results(
    course: Course, decks: Sequence[str], search_text: str, suspended_only: bool
) -> None:
    listings = search_cards(course, decks, search_text, suspended_only, datetime.now(UTC))
    if not listings:
        print_text("No card matches." if search_text else "No card is suspended.")
        return
    if suspended_only:
        next_step = "`grader cards --unsuspend ID` returns one to the schedule."
    else:
        next_step = "`grader cards --card ID` studies one, and `--suspend ID` suspends it."
    summary = format_for_terminal(f"{format_count(len(listings), 'card')}. {next_step}")
    page_sections(
        [*(partial(_show_listing, listing) for listing in listings), partial(print_text, summary)]
    )


def change_suspension(course: Course, card_ids: Sequence[str], is_suspended: bool) -> None:
    changed_ids = set_cards_suspended(course, card_ids, is_suspended, datetime.now(UTC))
    for card_id in dict.fromkeys(card_ids):
        if card_id not in changed_ids:
            print_text(f"'{card_id}' is {'already' if is_suspended else 'not'} suspended.")
        elif is_suspended:
            show_suspension_notice(card_id)
        else:
            print_text(f"'{card_id}' is back in the schedule.")


def show_suspension_notice(card_id: str) -> None:
    print_text(format_for_terminal(f"Suspended, until `grader cards --unsuspend {card_id}`."))


def _show_listing(listing: CardListing) -> None:
    card = listing.card
    print_text(
        f"{card.id}  ({card.deck}{', suspended' if listing.is_suspended else ''})", bold=True
    )
    print_text(format_for_terminal(card.question, "  "))
    print_text(format_for_terminal(card.answer, "  "), fg="cyan")
    if card.note:
        print_text(format_for_terminal(card.note, "  "))
    print_text()
