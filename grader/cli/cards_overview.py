"""`grader cards --stats`: what is due, what is weak, and the coming week."""

from datetime import UTC, datetime
from functools import partial

import click

from grader.cli.common import print_text
from grader.cli.pager import page_sections
from grader.course.model import Course
from grader.study.cards.overview import Overview, build_overview
from grader.study.cards.session import ReviewOptions
from grader.study.text_layout import format_for_terminal, get_text_width
from grader.util.text import format_count, truncate_text

NO_DECKS_MESSAGE = (
    "There are no cards here. A deck is a YAML file in quizzes/ with a 'cards:' list."
)

_MAX_WEAK_CARDS_SHOWN = 10
_MAX_BAR_WIDTH = 40


def show_overview(course: Course, options: ReviewOptions, as_json: bool) -> None:
    overview = build_overview(
        course, options.decks, options.get_new_card_limit(course), datetime.now(UTC)
    )
    if as_json:
        click.echo(_format_json(overview))
    elif not overview.decks:
        print_text(NO_DECKS_MESSAGE)
    else:
        sections = (_show_decks, _show_week, _show_weak, _show_next_step)
        page_sections(partial(show_section, overview) for show_section in sections)


def format_next_step(overview: Overview) -> str:
    """Return a summary of the cards left today, or else of when the next ones are due."""
    if overview.due or overview.new:
        return f"Left for today: {overview.due:,} due and {overview.new:,} new."
    sentences = ["Nothing more is due today."]
    if overview.due_counts_by_day:
        day = min(overview.due_counts_by_day)
        days_ahead = (day - overview.today).days
        when = "tomorrow" if days_ahead == 1 else f"in {days_ahead:,} days"
        sentences.append(f"Next: {format_count(overview.due_counts_by_day[day], 'card')} {when}.")
    if unseen_count := sum(deck.unseen for deck in overview.decks):
        sentences.append(f"You have yet to see {format_count(unseen_count, 'card')}.")
    if overview.is_new_limit_reached:
        sentences.append(f"For more of them today, add --new {overview.new_seen_count + 10}.")
    return " ".join(sentences)


def _show_next_step(overview: Overview) -> None:
    print_text("\n" + format_for_terminal(format_next_step(overview)))
    if suspended_count := sum(deck.suspended for deck in overview.decks):
        print_text(f"Suspended: {format_count(suspended_count, 'card')}, listed by --suspended.")


def _show_decks(overview: Overview) -> None:
    width = max(len(name) for name in ("Deck", *(deck.name for deck in overview.decks)))
    print_text(f"{'Deck':{width}}   Cards     Due  Unseen    Weak", bold=True)
    for deck in overview.decks:
        numbers = "".join(f"{count:8,}" for count in (deck.cards, deck.due, deck.unseen, deck.weak))
        title = truncate_text(deck.title, max(10, get_text_width() - width - 34))
        print_text(
            f"{deck.name:{width}}{numbers}  {'' if deck.title == deck.name else title}".rstrip()
        )


def _show_week(overview: Overview) -> None:
    due_counts = {"Today": overview.due} | {
        f"{day:%a %d %b}": due for day, due in overview.get_next_week().items()
    }
    scale = min(1, _MAX_BAR_WIDTH / max(1, *due_counts.values()))
    print_text("\nDue in the coming week", bold=True)
    for day, due in due_counts.items():
        bar_width = max(1, round(due * scale)) if due else 0
        print_text(f"{day:10}{due:7,}  {'#' * bar_width}".rstrip())


def _show_weak(overview: Overview) -> None:
    if not overview.weak:
        return
    print_text("\nWeak cards (study them with --weak)", bold=True)
    listed_cards = overview.weak[:_MAX_WEAK_CARDS_SHOWN]
    width = max(len(card.id) for card, _ in listed_cards)
    for card, misses in listed_cards:
        question = " ".join(card.question.split())
        line = f"{card.id:{width}}  missed on {format_count(misses, 'day'):7}  {question}"
        print_text(truncate_text(line, get_text_width()))
    if len(overview.weak) > len(listed_cards):
        print_text(f"and {len(overview.weak) - len(listed_cards):,} more")


def _format_json(overview: Overview) -> str:
    import json

    return json.dumps(
        {
            "format": 1,
            "today": overview.today.isoformat(),
            "due": overview.due,
            "new": overview.new,
            "decks": [deck._asdict() for deck in overview.decks],
            "week": {day.isoformat(): due for day, due in overview.get_next_week().items()},
            "weak": [
                {"id": card.id, "side": card.side, "deck": card.deck, "misses": misses}
                for card, misses in overview.weak
            ],
        },
        indent=2,
    )
