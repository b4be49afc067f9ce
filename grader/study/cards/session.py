"""A review session: the queue of cards, and the effect of a rating or an undo on it."""

import random
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.model import Course
from grader.study.cards.days import get_study_day
from grader.study.cards.history import ReviewHistory
from grader.study.cards.index import CardIndex, query_index
from grader.study.cards.model import Card, Rating, ReviewState
from grader.study.cards.queries import CardQueries
from grader.study.cards.scheduler import schedule_review

_CARDS_BEFORE_RETRY = 5


class ReviewOptions(NamedTuple):
    """The cards to study. The default is the due cards, followed by new cards."""

    decks: Sequence[str] = ()
    card_ids: Sequence[str] = ()
    weak_only: bool = False
    cram: bool = False
    new_per_day: int | None = None  # overrides the course's limit

    def get_new_card_limit(self, course: Course) -> int:
        return course.new_cards_per_day if self.new_per_day is None else self.new_per_day

    @property
    def follows_schedule(self) -> bool:
        return not (self.card_ids or self.weak_only or self.cram)


class Review(NamedTuple):
    card: Card
    rating: Rating
    event: int | None  # the event number in the review log; None when cramming


class Suspension(NamedTuple):
    card: Card
    previous_queue: list[Card]


class ReviewSession:
    def __init__(
        self, course: Course, history: ReviewHistory, options: ReviewOptions, now: datetime
    ) -> None:
        self.options = options
        self._undo_stack: list[Review | Suspension] = []
        self._history = history
        self._new_limit = options.get_new_card_limit(course)
        self._course = course
        self._queue = self._load_queue(now)

    @property
    def reviews(self) -> list[Review]:
        return [action for action in self._undo_stack if isinstance(action, Review)]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def remaining_count(self) -> int:
        return len(self._queue)

    def get_next_card(self, now: datetime) -> Card | None:
        """Return the first queued card that is still scheduled, or None if there is none."""
        while self._queue and not self._is_still_scheduled(self._queue[0], get_study_day(now)):
            del self._queue[0]
        return self._queue[0] if self._queue else None

    def is_new(self, card: Card) -> bool:
        return not self._history.get_state(card.key).reviews

    def preview_intervals(self, card: Card, now: datetime) -> dict[Rating, int]:
        """Return the number of days until `card` would be due again, for each rating."""
        state, today = self._history.get_state(card.key), get_study_day(now)
        next_states = {rating: schedule_review(card.key, state, rating, today) for rating in Rating}
        return {
            rating: (next_state.due_day or today) - today
            for rating, next_state in next_states.items()
        }

    def rate_card(self, rating: Rating, now: datetime) -> None:
        """Rate the card that `get_next_card` returned, and save the review unless cramming."""
        card, event = self._queue[0], None

        def schedule(state: ReviewState) -> ReviewState:
            return schedule_review(card.key, state, rating, get_study_day(now))

        if not self.options.cram:
            event = self._history.record_review(card.key, rating, now, schedule)
        self._undo_stack.append(Review(card, rating, event))
        del self._queue[0]
        if rating is Rating.AGAIN:
            self._queue.insert(_CARDS_BEFORE_RETRY, card)

    def suspend_card(self, now: datetime) -> None:
        """Suspend every side of the card that `get_next_card` returned."""
        card = self._queue[0]
        self._history.set_suspended([card.id], True, now)
        self._undo_stack.append(Suspension(card, self._queue))
        self._queue = [other for other in self._queue if other.id != card.id]
        if self.options.follows_schedule:  # another new card may now be within the limit
            queued_cards = set(self._queue)
            self._queue += [other for other in self._load_queue(now) if other not in queued_cards]

    def undo_review(self, now: datetime) -> bool:
        """Revert the last review or suspension. Return False if another session reviewed since."""
        match self._undo_stack[-1]:
            case Suspension(card, previous_queue):
                self._history.set_suspended([card.id], False, now)
                self._queue = previous_queue
            case Review(card, _, event):
                if event is not None and not self._history.undo_review(event, card.key, now):
                    return False
                self._queue = [card, *(other for other in self._queue if other != card)]
        self._undo_stack.pop()
        return True

    def _load_queue(self, now: datetime) -> list[Card]:
        return query_index(
            self._course, self._history, lambda index: self._build_queue(index, get_study_day(now))
        )

    def _build_queue(self, index: CardIndex, today: int) -> list[Card]:
        queries = CardQueries(index, today, self.options.decks)
        if self.options.follows_schedule:
            return queries.list_due() + queries.list_new(self._get_new_card_quota(today))
        if self.options.card_ids:
            return queries.find_by_ids(self.options.card_ids)
        if self.options.weak_only:
            return [card for card, _ in queries.list_weak()]
        cards = queries.list_active()
        return random.Random().sample(cards, len(cards))

    def _get_new_card_quota(self, today: int) -> int:
        return self._new_limit - self._history.count_new_cards_seen(today)

    def _is_still_scheduled(self, card: Card, today: int) -> bool:
        """Return False if another session reviewed or suspended `card`, or reached the limit."""
        if not self.options.follows_schedule:
            return True
        if card.id in self._history.get_suspended_ids():
            return False
        state = self._history.get_state(card.key)
        if state.due_day is None:
            return self._get_new_card_quota(today) > 0
        return state.is_due(today)
