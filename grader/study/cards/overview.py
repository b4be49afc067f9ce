"""Card statistics: due counts, weak cards and the forecast for the next week."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from grader.course.model import Course
from grader.study.cards.days import get_study_day
from grader.study.cards.history import ReviewHistory
from grader.study.cards.index import CardIndex, query_index
from grader.study.cards.model import Card
from grader.study.cards.queries import CardQueries, DeckCounts


class Overview(NamedTuple):
    today: date
    decks: list[DeckCounts]
    due: int
    new: int  # capped by the remaining daily limit
    new_seen_count: int  # with the new cards that were brought forward and are still due
    is_new_limit_reached: bool  # whether a higher limit would add new cards
    weak: list[tuple[Card, int]]  # each with its miss count, highest first
    due_counts_by_day: dict[date, int]  # future days only

    def get_next_week(self) -> dict[date, int]:
        """Return the number of cards due on each of the next seven days."""
        days = (date.fromordinal(self.today.toordinal() + offset) for offset in range(1, 8))
        return {day: self.due_counts_by_day.get(day, 0) for day in days}


def build_overview(
    course: Course, decks: Sequence[str], new_per_day: int, now: datetime
) -> Overview:
    today = get_study_day(now)
    with ReviewHistory(course) as history:
        new_seen_count = history.count_new_cards_seen(today)
        new_card_quota = new_per_day - new_seen_count

        def query_overview(index: CardIndex) -> Overview:
            queries = CardQueries(index, today, decks)
            forwarded_count = queries.count_new_brought_forward()
            new_limit = max(0, new_card_quota - forwarded_count)
            available_count = len(queries.list_new(forwarded_count + new_limit + 1))
            return Overview(
                today=date.fromordinal(today),
                decks=queries.count_by_deck(),
                due=queries.count_due(),
                new=min(available_count, new_limit),
                new_seen_count=new_seen_count + forwarded_count,
                is_new_limit_reached=available_count > new_limit,
                weak=queries.list_weak(),
                due_counts_by_day={
                    date.fromordinal(day): due for day, due in queries.count_due_by_day().items()
                },
            )

        return query_index(course, history, query_overview)
