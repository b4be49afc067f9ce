"""The terminal interface of a review session: show a card, reveal it, read its rating."""

from datetime import UTC, datetime

from grader.cli.cards_overview import NO_DECKS_MESSAGE, format_next_step
from grader.cli.common import print_text, style_text
from grader.cli.keyboard import ENTER, QUIT_KEY, Keyboard, is_quit_command
from grader.cli.pager import page_text
from grader.course.model import Course
from grader.study.cards.history import ReviewHistory
from grader.study.cards.model import Card, Rating
from grader.study.cards.overview import build_overview
from grader.study.cards.session import ReviewOptions, ReviewSession
from grader.study.text_layout import format_for_terminal, get_text_width
from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.text import format_count

_UNDO_KEY, _SUSPEND_KEY = "u", "s"
_WELCOME_MESSAGE = (
    "Think of the answer before you show it. Then rate yourself: 1 if you missed it, 2 if it was "
    "a struggle, 3 if you knew it, 4 if it was too easy. That sets when the card comes back."
)
_RATINGS_BY_KEY = {str(rating.value): rating for rating in Rating}


def run_review_session(course: Course, options: ReviewOptions) -> None:
    with ReviewHistory(course) as history:
        session = ReviewSession(course, history, options, _get_current_time())
        if session.remaining_count:
            if options.cram:
                print_text("Cramming: your schedule stays as it is.")
            else:
                history.check_writable()
                if history.get_last_review() is None:
                    print_text(format_for_terminal(_WELCOME_MESSAGE))
            with log_and_suppress(EOFError, KeyboardInterrupt, action="finish the session"):
                _ReviewDialogue(session).run()
            print_text()
    _show_summary(course, session)


def undo_last_review(course: Course) -> None:
    with ReviewHistory(course) as history:
        last_review = history.get_last_review()
        if last_review is None or not history.undo_review(*last_review, _get_current_time()):
            raise UserError("There is no answer to undo.")
        _, (card_id, _) = last_review
        print_text(f"Took back your last answer, to '{card_id}'.")


class _ReviewDialogue:
    def __init__(self, session: ReviewSession) -> None:
        self._session = session
        self._keyboard = Keyboard()

    def run(self) -> None:
        while True:
            card = self._session.get_next_card(_get_current_time())
            key = self._present_card(card) if card else self._offer_last_undo()
            if key == _UNDO_KEY:
                is_undone = self._session.undo_review(_get_current_time())
                print_text(
                    "Undone."
                    if is_undone
                    else "Not undone: another terminal changed that card since."
                )
            elif key == _SUSPEND_KEY and card:
                from grader.cli.cards_catalog import show_suspension_notice

                self._session.suspend_card(_get_current_time())
                show_suspension_notice(card.id)
            elif key in _RATINGS_BY_KEY:
                self._session.rate_card(_RATINGS_BY_KEY[key], _get_current_time())
                print_text(f"Rated {_RATINGS_BY_KEY[key].name.lower()}.", dim=True)
            else:
                return

    def _present_card(self, card: Card) -> str:
        """Show `card` and its answer, and return the key pressed: a rating or an exit key."""
        question = style_text(format_for_terminal(card.question), bold=True)
        if not page_text(f"\n{self._format_heading(card)}\n{question}\n\n", reserved_row_count=2):
            return QUIT_KEY
        exit_labels = self._get_suspend_label() | self._get_exit_labels()
        suggested_rating = None
        if card.accepted:
            from grader.study.cards.typed_answers import is_correct_answer

            print_text(f"{'  '.join(exit_labels.values())}  (then Enter)", dim=True)
            answer = self._keyboard.prompt_for_line("Type your answer: ")
            suggested_rating = Rating.GOOD if is_correct_answer(answer, card) else Rating.AGAIN
            if suggested_rating is Rating.GOOD:
                result, color = f"Right: {card.answer}", "green"
            elif is_quit_command(answer):
                return QUIT_KEY
            elif answer.casefold() in exit_labels:
                return answer.casefold()
            else:
                prefix = "Not quite. " if answer else ""
                result, color = f"{prefix}The answer: {card.answer}", "red"
        elif (key := self._prompt_for_key({ENTER: "space show"} | exit_labels)) != ENTER:
            return key
        else:
            result, color = card.answer, "cyan"
        note = "\n\n" + style_text(format_for_terminal(card.note)) if card.note else ""
        if not page_text(f"{style_text(format_for_terminal(result), fg=color)}{note}\n\n"):
            return QUIT_KEY
        return self._prompt_for_rating(card, suggested_rating)

    def _format_heading(self, card: Card) -> str:
        new_label = ", new" if not self._session.options.cram and self._session.is_new(card) else ""
        start, end = f"-- {card.deck}{new_label} ", f" {self._session.remaining_count:,} left --"
        return style_text(start.ljust(get_text_width() - len(end), "-") + end, dim=True)

    def _prompt_for_rating(self, card: Card, suggested_rating: Rating | None) -> str:
        labels = {key: f"{key} {rating.name.lower()}" for key, rating in _RATINGS_BY_KEY.items()}
        if not self._session.options.cram:
            for rating, days in self._session.preview_intervals(card, _get_current_time()).items():
                labels[str(rating.value)] += f" ({_format_interval(days)})" if days else ""
        if suggested_rating:
            labels[ENTER] = f"space = {suggested_rating.value}"
        # The suspend key is accepted, but its label would make the prompt wider than 80 columns.
        key = self._prompt_for_key(labels, *self._get_suspend_label())
        return str(suggested_rating.value) if suggested_rating and key == ENTER else key

    def _offer_last_undo(self) -> str:
        if not self._session.can_undo:
            return QUIT_KEY
        print_text("\nThat was the last card.")
        return self._prompt_for_key({ENTER: "space finish"})

    def _prompt_for_key(self, labels: dict[str, str], *unlabeled_keys: str) -> str:
        labels |= self._get_exit_labels()
        return self._keyboard.prompt_for_key("  ".join(labels.values()), [*labels, *unlabeled_keys])

    def _get_suspend_label(self) -> dict[str, str]:
        return {} if self._session.options.cram else {_SUSPEND_KEY: "s suspend"}

    def _get_exit_labels(self) -> dict[str, str]:
        """Return the prompt labels of the keys that leave a card unrated, by key."""
        return ({_UNDO_KEY: "u undo"} if self._session.can_undo else {}) | {QUIT_KEY: "q quit"}


def _show_summary(course: Course, session: ReviewSession) -> None:
    options = session.options
    first_ratings = {review.card.key: review.rating for review in reversed(session.reviews)}
    if first_ratings:
        known_count = sum(rating is not Rating.AGAIN for rating in first_ratings.values())
        studied = format_count(len(first_ratings), "card")
        save_status = "Your schedule is unchanged." if options.cram else "Saved."
        print_text(f"{studied} studied, {known_count:,} known at the first try. {save_status}")
    elif options.weak_only and not session.remaining_count:
        print_text("No card is weak.")
    overview = build_overview(
        course, options.decks, options.get_new_card_limit(course), _get_current_time()
    )
    print_text(
        format_for_terminal(format_next_step(overview) if overview.decks else NO_DECKS_MESSAGE)
    )


def _format_interval(days: int) -> str:
    if days < 100:
        return f"{days}d"
    return f"{days / 30.4:.0f}mo" if days < 730 else f"{days / 365:.0f}y"


def _get_current_time() -> datetime:
    return datetime.now(UTC)
