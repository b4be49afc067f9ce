import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from helpers import write_files

from grader.course.model import load_course
from grader.study.cards.api import count_due_cards
from grader.study.cards.history import ReviewHistory
from grader.study.cards.model import Rating
from grader.study.cards.session import ReviewOptions, ReviewSession


class SimulatedStudent:
    """A course directory with a manually advanced clock."""

    def __init__(self, root):
        self.root = root
        self.now = datetime(2026, 1, 5, 12).astimezone(UTC)

    @property
    def course(self):
        return load_course(self.root)

    def write_deck(self, text, name="deck"):
        write_files(self.root, {f"quizzes/{name}.yaml": text})
        return self.root / "quizzes" / f"{name}.yaml"

    def write_plain_deck(self, card_ids, name="deck"):
        cards = "".join(
            f"- {{id: {card_id}, front: ask {card_id}, back: tell {card_id}}}\n"
            for card_id in card_ids
        )
        return self.write_deck(f"cards:\n{cards}", name)

    def advance_clock(self, **duration):
        self.now += timedelta(**duration)

    def count_due(self):
        return count_due_cards(self.course, self.now)

    def get_state(self, card_id, side=1):
        with ReviewHistory(self.course) as history:
            return history.get_state((card_id, side))

    @contextmanager
    def open_session(self, **options):
        with ReviewHistory(self.course) as history:
            yield ReviewSession(self.course, history, ReviewOptions(**options), self.now)

    def run_session(self, rate=lambda card: Rating.GOOD, **options):
        """Run a session to its end, and return the cards in the order shown."""
        with self.open_session(**options) as session:
            while card := session.get_next_card(self.now):
                session.rate_card(rate(card), self.now)
            return [review.card for review in session.reviews]

    def run_session_for_ids(self, **options):
        return [card.id for card in self.run_session(**options)]


@pytest.fixture
def student(tmp_path):
    return SimulatedStudent(tmp_path / "course")


@pytest.fixture
def set_time_zone():
    """Return a function that sets the process's time zone for one test."""
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set here")
    with pytest.MonkeyPatch.context() as patch:

        def set_zone(zone):
            patch.setenv("TZ", zone)
            time.tzset()

        yield set_zone
    time.tzset()
