"""The interface of the quiz package for the rest of Levelcheck.

The home screen imports this module, so the quiz loader is imported lazily.
"""

from typing import TYPE_CHECKING

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.course.yaml_file import read_yaml
from grader.study.quiz.attempts import load_attempts
from grader.study.quiz.progress import QuizProgress, load_quiz_progress
from grader.study.sources import find_deck_paths, find_quiz_paths
from grader.util.errors import UserError
from grader.util.log import log_and_suppress, log_exception
from grader.util.text import format_suggestion, round_score

if TYPE_CHECKING:
    from grader.study.quiz.quizfile import Quiz
    from grader.study.quiz.sheets import SheetScore

__all__ = [
    "QuizProgress",
    "SheetScorer",
    "build_answer_sheets",
    "build_released_quiz",
    "list_quiz_names",
    "list_secret_names",
    "load_quiz_progress",
    "map_goals_to_quizzes",
    "open_quiz",
    "verify_quizzes",
]


def list_quiz_names(course: Course, assignment: Assignment) -> list[str]:
    """Return the names of the assignment's quizzes, excluding any decks that it lists."""
    quizzes, decks = find_quiz_paths(course), find_deck_paths(course)
    for name in assignment.quizzes:
        if name not in quizzes and name not in decks:
            raise UserError(
                f"the assignment '{assignment.name}' lists '{name}', which is not in quizzes/. "
                + format_suggestion(name, [*quizzes]),
                course.root / "course.yaml",
            )
    return [name for name in dict.fromkeys(assignment.quizzes) if name in quizzes]


def list_secret_names(course: Course) -> list[str]:
    """Return the names of the quizzes with `secret: true`, without validating their questions.

    A file that does not parse is skipped: it may be a draft, and whatever uses it reports it.
    """
    names = []
    for name, path in find_quiz_paths(course).items():
        with log_and_suppress(UserError, action=f"find out whether {path} is secret"):
            fields = {key.casefold(): node for key, node in read_yaml(path).get_fields().items()}
            if "secret" in fields and fields["secret"].get_boolean():
                names.append(name)
    return names


def open_quiz(course: Course, name: str) -> "Quiz":
    """Load the quiz `name`. Raise UserError if there is none or it is invalid."""
    from grader.study.quiz.quizfile import load_quiz

    sources = find_quiz_paths(course)
    if name in sources:
        return load_quiz(sources[name], course.policy.timezone)
    if name in find_deck_paths(course):
        raise UserError(f"'{name}' is a deck of cards. Study it with `grader cards {name}`.")
    advice = (
        "" if course.has_solutions else " For a quiz on a class server, run `grader login URL`."
    )
    raise UserError(f"There is no quiz '{name}'. {format_suggestion(name, [*sources])}{advice}")


def map_goals_to_quizzes(course: Course) -> dict[str, list[str]]:
    """Map each goal ID to the names of the quizzes that contain it."""
    quizzes_by_goal: dict[str, list[str]] = {}
    for name in find_quiz_paths(course):
        for goal in open_quiz(course, name).goals:
            quizzes_by_goal.setdefault(goal, []).append(name)
    return quizzes_by_goal


def build_answer_sheets(course: Course, assignment: Assignment) -> dict[str, bytes]:
    """Return an answer sheet for each attempted quiz, keyed by its path in the submission zip."""
    from grader.study.quiz.sheets import serialize_sheet

    return {
        f"answers/{name}.json": serialize_sheet(name, attempts)
        for name in list_quiz_names(course, assignment)
        if (attempts := load_attempts(course, name))
    }


class SheetScorer:
    """Scores the answer sheets of a class. Each question variant is drawn once and cached."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self._quizzes = {
            name: open_quiz(course, name) for name in list_quiz_names(course, assignment)
        }
        self.max_scores = {
            name: round_score(quiz.max_score) for name, quiz in self._quizzes.items()
        }

    def score_sheet(self, quiz_name: str, sheet: bytes) -> "SheetScore":
        """Score `sheet` against `quiz_name`. An invalid sheet gets a note and no score."""
        from grader.study.quiz.sheets import score_sheet

        return score_sheet(self._quizzes[quiz_name], sheet)


def build_released_quiz(course: Course, name: str) -> bytes:
    """Return the YAML of quiz `name` for a handout, with its templates expanded."""
    from grader.study.quiz.release import expand_templates

    return expand_templates(open_quiz(course, name))


def verify_quizzes(course: Course) -> list[str]:
    """Return every problem in the course's quizzes, each with its file, line and fix."""
    from grader.study.cards.api import load_card_ids
    from grader.study.quiz.verify import find_quiz_problems

    try:
        known_card_ids = set(load_card_ids(course))
    except UserError:  # verify_decks reports this error
        log_exception("load the card IDs")
        known_card_ids = None
    return find_quiz_problems(course, known_card_ids)
