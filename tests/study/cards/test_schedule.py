import random
import time
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import fsrs
import pytest

from grader.study.cards.api import bring_cards_forward
from grader.study.cards.days import get_study_day
from grader.study.cards.model import Rating, ReviewState
from grader.study.cards.overview import build_overview
from grader.study.cards.scheduler import schedule_review

DAY = date(2026, 1, 5).toordinal()


@pytest.mark.parametrize("zone", ["Europe/London", "America/Los_Angeles", "Australia/Lord_Howe"])
def test_study_day_starts_at_four_all_year(set_time_zone, zone):
    set_time_zone(zone)
    for day in range(DAY, DAY + 365):
        day_start = datetime.fromordinal(day).replace(hour=4).astimezone(UTC)
        assert (get_study_day(day_start - timedelta(seconds=1)), get_study_day(day_start)) == (
            day - 1,
            day,
        )


def test_studying_past_midnight_is_one_day(student):
    student.write_plain_deck(range(30))
    student.now = datetime(2026, 1, 5, 23, 50)
    assert len(student.run_session()) == 20
    student.now = datetime(2026, 1, 6, 3, 59)
    assert student.count_due() == (0, 0)
    student.advance_clock(minutes=1)
    assert student.count_due().new_count == 10


def test_an_evening_and_the_next_morning_are_a_day_apart(student):
    student.write_plain_deck("ab")
    for card_id, hours in (("a", (22, 8)), ("b", (12, 12))):
        for day, hour in zip((5, 6), hours, strict=True):
            student.now = datetime(2026, 1, day, hour)
            student.run_session(card_ids=[card_id])
    first = schedule_review(("a", 1), ReviewState(), Rating.GOOD, DAY)
    assert (
        student.get_state("a").stability == student.get_state("b").stability > 2 * first.stability
    )


def test_state_matches_fsrs_and_the_interval_is_within_ten_percent():
    generator = random.Random(1)
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    fsrs_card, state, day = fsrs.Card(card_id=1), ReviewState(), DAY
    for _ in range(200):
        rating = generator.choice([*Rating])
        moment = datetime.fromordinal(day).replace(hour=15, tzinfo=UTC)
        fsrs_card, _ = scheduler.review_card(fsrs_card, fsrs.Rating(rating), moment)
        state = schedule_review(("a", 1), state, rating, day)
        assert (state.stability, state.difficulty) == (fsrs_card.stability, fsrs_card.difficulty)
        days = 0 if rating is Rating.AGAIN else (fsrs_card.due - moment).days
        assert abs(state.due_day - day - days) <= days / 10 + 0.5
        day += generator.randrange(20)


def test_scheduling_neither_sleeps_nor_draws_on_global_random(monkeypatch):
    monkeypatch.setattr(time, "sleep", pytest.fail)
    before = random.getstate()
    days = {
        schedule_review((str(n), 1), ReviewState(), Rating.EASY, DAY).due_day - DAY
        for n in range(50)
    }
    assert days == {7, 8, 9}
    assert random.getstate() == before


def test_review_succeeds_after_the_clock_is_set_back():
    state = schedule_review(("a", 1), ReviewState(), Rating.GOOD, DAY)
    assert schedule_review(("a", 1), state, Rating.GOOD, DAY - 30).reviews == 2


@pytest.mark.parametrize("start", [date(2026, 2, 16), date(2026, 9, 14)], ids=["spring", "autumn"])
def test_schedule_is_unaffected_by_daylight_saving(student, set_time_zone, start):
    """The reviews equal those in UTC, whatever the time of day of each session."""

    def simulate_term(zone, hours):
        set_time_zone(zone)
        student.root = student.root.parent / zone
        student.write_plain_deck(range(12))
        days, offsets = [], set()
        for number in range(70):
            morning = datetime.fromordinal(start.toordinal() + number)
            local = (morning + timedelta(hours=hours[number % len(hours)])).astimezone()
            student.now = local.astimezone(UTC)
            offsets.add(local.utcoffset())
            expected, missed = sum(student.count_due()), set()

            def rate(card, missed=missed, number=number):
                if card.id == "0" and number < 50 and not missed:
                    missed.add(card.id)
                    return Rating.AGAIN
                return Rating.GOOD

            days.append(student.run_session_for_ids(rate=rate))
            assert len(set(days[-1])) == expected
            assert student.count_due() == (0, 0)
        return days, len(offsets)

    days, offsets = simulate_term("Europe/London", (4.25, 27.75, 23.9, 12))
    assert offsets == 2
    assert days == simulate_term("UTC", (12,))[0]
    review_counts = Counter(card_id for day in days for card_id in day)
    assert review_counts["0"] > 50
    assert max(review_counts[str(card_id)] for card_id in range(1, 12)) <= 5


def test_new_card_limit_applies_across_sessions_and_decks(student):
    student.write_plain_deck(range(15), "one")
    student.write_plain_deck(range(15, 40), "two")
    assert len(student.run_session(decks=["one"])) == 15
    assert len(student.run_session(decks=["TWO.yaml"])) == 5
    assert student.run_session() == []
    assert len(student.run_session(new_per_day=23)) == 3


def test_a_course_can_set_its_own_limit_on_new_cards(student):
    student.write_plain_deck(range(9))
    (student.root / "course.yaml").write_text("new_cards_per_day: 4\n", "utf-8")
    assert student.count_due().new_count == 4
    assert len(student.run_session()) == 4
    assert len(student.run_session(new_per_day=6)) == 2


def test_due_cards_come_first_and_new_cards_follow_deck_order(student):
    student.write_plain_deck("c", "a-deck")
    student.write_deck("order: 1\ncards:\n- {id: b, front: F, back: B}\n", "b-deck")
    assert student.run_session_for_ids(new_per_day=1) == ["b"]
    student.write_plain_deck("ac", "a-deck")
    student.advance_clock(days=9)
    assert student.run_session_for_ids() == ["b", "a", "c"]


def test_a_missed_card_returns_soon_and_stays_due_until_it_is_known(student):
    student.write_plain_deck("abcdefgh")
    with student.open_session() as session:
        session.rate_card(Rating.AGAIN, student.now)
    assert student.count_due() == (1, 7)
    ratings = iter([Rating.AGAIN])
    assert (
        "".join(student.run_session_for_ids(rate=lambda _: next(ratings, Rating.GOOD)))
        == "abcdefagh"
    )
    assert student.get_state("a").misses == 1


def test_reverse_side_is_deferred_to_the_next_day(student):
    student.write_deck("cards:\n- {id: a, front: F, back: B, two_way: true}\n")
    assert [card.question for card in student.run_session()] == ["F"]
    assert student.count_due() == (0, 0)
    student.advance_clock(days=1)
    assert [card.question for card in student.run_session()] == ["B"]


def test_previewed_interval_equals_the_scheduled_interval(student):
    student.write_plain_deck("a")
    with student.open_session() as session:
        expected = session.preview_intervals(session.get_next_card(student.now), student.now)
        session.rate_card(Rating.EASY, student.now)
    assert [*expected.values()] == sorted(set(expected.values()))
    student.advance_clock(days=expected[Rating.EASY] - 1)
    assert student.count_due().due_count == 0
    student.advance_clock(days=1)
    assert student.count_due().due_count == 1


def test_cramming_shows_every_card_and_changes_nothing(student):
    student.write_plain_deck(range(30))
    student.run_session()
    history = student.course.state_directory / "card-history.sqlite"
    before = history.read_bytes()
    assert sorted(map(int, student.run_session_for_ids(cram=True))) == [*range(30)]
    assert history.read_bytes() == before


def test_cards_brought_forward_come_first_and_pass_the_limit(student):
    student.write_plain_deck(range(30))
    student.run_session()
    learned_state = student.get_state("7")
    assert bring_cards_forward(student.course, ["25", "7", "7", "unknown"], student.now) == 2
    assert student.count_due() == (2, 0)
    assert student.get_state("7").stability == learned_state.stability
    student.advance_clock(days=9)
    assert student.run_session_for_ids()[:3] == ["7", "25", "0"]
    assert student.count_due() == (0, 0)


def test_overview_lists_weak_cards_and_the_next_week(student):
    student.write_plain_deck("abcd")
    ratings = iter([Rating.AGAIN, Rating.GOOD, Rating.HARD, Rating.GOOD])
    assert student.run_session_for_ids(rate=lambda _: next(ratings), new_per_day=3) == [*"abca"]
    overview = build_overview(student.course, (), 3, student.now)
    assert overview.decks == [("deck", "deck", 4, 0, 1, 1, 0)]
    assert (overview.due, overview.new, overview.is_new_limit_reached) == (0, 0, True)
    assert [(card.id, misses) for card, misses in overview.weak] == [("a", 1)]
    assert [*overview.get_next_week().values()] == [2, 1, 0, 0, 0, 0, 0]
    assert student.run_session_for_ids(weak_only=True) == ["a"]
    for _ in range(3):
        student.advance_clock(days=10)
        student.run_session()
    assert student.run_session(weak_only=True) == []
