"""Classical item analysis: the difficulty and discrimination of each test and quiz question.

Discrimination is the corrected item-total correlation: Pearson's r between the credit for the
item and the student's total without it.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt

from grader.reporting.outcomes import find_part_change, get_result_outcome, is_caused_by_import
from grader.results.models import ExerciseResult
from grader.results.records import ClassResults

_MIN_CORRELATION_COUNT = 5
# With fewer students, chance alone would raise many warnings.
_MIN_WARNING_COUNT = 10
_MIN_WEAK_WARNING_COUNT = 30
_NEGATIVE_DISCRIMINATION = -0.2
_WEAK_DISCRIMINATION = 0.1
_INFORMATIVE_CREDIT_RANGE = (0.1, 0.9)  # Outside it, even a good item correlates weakly.
_MIN_VARIANCE = 1e-9


@dataclass(slots=True)
class _Cohort:
    """Students with equal credits, so that each item is updated once for all of them."""

    credits: dict[str, float]
    weight: float  # of one item in a student's total
    keys: list[str] = field(default_factory=list)
    total_sum: float = 0.0
    total_square_sum: float = 0.0

    def add_student(self, key: str, total: float) -> None:
        self.keys.append(key)
        self.total_sum += total
        self.total_square_sum += total * total


@dataclass(slots=True)
class ItemStatistics:
    """Running sums for one test or question. `rest` is a student's total without this item."""

    part: str  # the exercise's name, or "Quiz NAME"
    name: str
    student_count: int = 0
    failed_keys: list[str] = field(default_factory=list)  # the students below full credit
    credit_sum: float = 0.0
    credit_square_sum: float = 0.0
    rest_sum: float = 0.0
    rest_square_sum: float = 0.0
    product_sum: float = 0.0

    def add_cohort(self, cohort: _Cohort, credit: float) -> None:
        count, own_share = len(cohort.keys), cohort.weight * credit
        rest_sum = cohort.total_sum - count * own_share
        self.student_count += count
        self.credit_sum += count * credit
        self.credit_square_sum += count * credit * credit
        self.rest_sum += rest_sum
        self.rest_square_sum += cohort.total_square_sum - own_share * (cohort.total_sum + rest_sum)
        self.product_sum += credit * rest_sum
        if credit < 1:
            self.failed_keys += cohort.keys

    @property
    def difficulty(self) -> float:
        """The fraction of the item's credit that students lost: 0 if all passed, 1 if none did."""
        return 1 - self.credit_sum / self.student_count

    @property
    def discrimination(self) -> float | None:
        """From -1 to 1. None with too few students, or if the credits or totals do not vary."""
        count = self.student_count
        mean_credit, mean_rest = self.credit_sum / count, self.rest_sum / count
        credit_variance = self.credit_square_sum / count - mean_credit**2
        rest_variance = self.rest_square_sum / count - mean_rest**2
        if count < _MIN_CORRELATION_COUNT or min(credit_variance, rest_variance) < _MIN_VARIANCE:
            return None
        covariance = self.product_sum / count - mean_credit * mean_rest
        return covariance / sqrt(credit_variance * rest_variance)

    @property
    def warning(self) -> str:
        """Why the item may be faulty, or "" if nothing suggests that."""
        if self.student_count < _MIN_WARNING_COUNT:
            return ""
        if not self.credit_sum:
            return "nobody gets it right"
        if (discrimination := self.discrimination) is None:
            return ""
        if discrimination <= _NEGATIVE_DISCRIMINATION:
            return "stronger students do worse"
        lowest, highest = _INFORMATIVE_CREDIT_RANGE
        is_informative = (
            self.student_count >= _MIN_WEAK_WARNING_COUNT and lowest <= self.difficulty <= highest
        )
        is_weak = is_informative and discrimination < _WEAK_DISCRIMINATION
        return "unrelated to the other results" if is_weak else ""


def analyze_items(results: ClassResults) -> dict[str, list[ItemStatistics]]:
    """Return the items of each exercise and then of each quiz, the most difficult first."""
    items_by_part = {}
    for part, cohorts in (_group_test_credits(results) | _group_quiz_credits(results)).items():
        items: dict[str, ItemStatistics] = {}
        for cohort in cohorts:
            for name, credit in cohort.credits.items():
                if name not in items:
                    items[name] = ItemStatistics(part, name)
                items[name].add_cohort(cohort, credit)
        if items:
            items_by_part[part] = sorted(items.values(), key=lambda item: -item.difficulty)
    return items_by_part


def _group_test_credits(results: ClassResults) -> dict[str, list[_Cohort]]:
    """A student's total is the sum, over the exercises, of the fraction of tests passed.

    A stub, a file that does not load and a failing import say nothing about any one test, so they
    count in the total but join no cohort.
    """
    cohorts: dict[str, dict[tuple[object, ...], _Cohort]] = defaultdict(dict)
    # Students with equal results often share one object, whose tests are then read once.
    summaries: dict[tuple[str, int], tuple[float, _Cohort | None]] = {}

    def summarize_result(name: str, result: ExerciseResult) -> tuple[float, _Cohort | None]:
        credits = {
            test.name: 1.0 if test.status == "passed" else test.partial_credit
            for test in result.tests
            if test.status != "skipped"
        }
        if not credits:
            return 0.0, None
        cohort = None
        if get_result_outcome(result) in ("passed", "failed") and not is_caused_by_import(result):
            default = _Cohort(credits, 1 / len(credits))
            cohort = cohorts[name].setdefault((*credits, *credits.values()), default)
        return sum(credits.values()) / len(credits), cohort

    for key, record in results.students.items():
        student_summaries = []
        for name, result in record.exercises.items():
            if (name, id(result)) not in summaries:
                summaries[name, id(result)] = summarize_result(name, result)
            change = find_part_change(record, name)
            if not (change and change.kind == "excused"):
                student_summaries.append(summaries[name, id(result)])
        if not student_summaries:
            continue
        # An excusal is not a low result, so the total is scaled up as the score is.
        scale = len(record.exercises) / len(student_summaries)
        total = scale * sum(fraction for fraction, _ in student_summaries)
        for _, cohort in student_summaries:
            if cohort:
                cohort.add_student(key, total)
    names = dict.fromkeys(name for name, _ in summaries)
    return {name: [*cohorts[name].values()] for name in names}


def _group_quiz_credits(results: ClassResults) -> dict[str, list[_Cohort]]:
    """A student's total is the sum of their credits in that quiz."""
    cohorts: dict[str, list[_Cohort]] = defaultdict(list)
    for key, record in results.students.items():
        for name, quiz in record.quizzes.items():
            if quiz.question_credits:
                cohort = _Cohort(quiz.question_credits, 1.0)
                cohort.add_student(key, sum(quiz.question_credits.values()))
                cohorts[f"Quiz {name}"].append(cohort)
    return cohorts


def select_notable_items(
    items_by_part: dict[str, list[ItemStatistics]], min_count: int = 10
) -> list[ItemStatistics]:
    """Return every item with a warning, and then the most difficult, up to `min_count` in all."""
    items = [item for items in items_by_part.values() for item in items if item.failed_keys]
    items.sort(key=lambda item: (not item.warning, -item.difficulty))
    return items[: max(min_count, sum(bool(item.warning) for item in items))]
