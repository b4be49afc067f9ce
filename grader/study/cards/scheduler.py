"""FSRS scheduling in whole study days, as a pure function."""

from datetime import UTC, datetime
from zlib import crc32

from grader.study.cards.model import CardKey, Rating, ReviewState

_FUZZ_FRACTION = 0.1


def schedule_review(key: CardKey, state: ReviewState, rating: Rating, today: int) -> ReviewState:
    """Return the state of card `key` after a review with `rating` on study day `today`."""
    import fsrs  # imported lazily: the first card is shown before anything is scheduled

    # With no id, fsrs makes one from the clock and sleeps.
    fsrs_card = fsrs.Card(card_id=0)
    if state.last_day is not None:
        fsrs_card.state, fsrs_card.step = fsrs.State.Review, None
        fsrs_card.stability, fsrs_card.difficulty = state.stability, state.difficulty
        fsrs_card.last_review = _to_datetime(state.last_day)
    # A missed card stays due, which replaces FSRS's learning steps.
    # The library's fuzz draws on the global `random`, so it could not be previewed or replayed.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    reviewed_card, _ = scheduler.review_card(fsrs_card, fsrs.Rating(rating), _to_datetime(today))

    is_miss = rating is Rating.AGAIN
    interval_days = (
        0
        if is_miss
        else _fuzz_interval((reviewed_card.due - _to_datetime(today)).days, key, state.reviews)
    )
    return ReviewState(
        reviews=state.reviews + 1,
        misses=state.misses + (is_miss and state.last_day != today),
        stability=reviewed_card.stability,
        difficulty=reviewed_card.difficulty,
        last_day=today,
        due_day=today + interval_days,
    )


def _to_datetime(day: int) -> datetime:
    """Return midnight UTC of `day`. fsrs requires UTC and counts whole 24-hour periods."""
    return datetime.fromordinal(day).replace(tzinfo=UTC)


def _fuzz_interval(interval_days: int, key: CardKey, review_count: int) -> int:
    """Vary `interval_days` deterministically, so that cards learned together spread out."""
    offset = crc32(f"{review_count} {key}".encode()) / 2**31 - 1
    return round(interval_days * (1 + _FUZZ_FRACTION * offset))
