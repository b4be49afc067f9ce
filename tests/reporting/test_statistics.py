"""What the report's overview counts: attention groups, means, mistakes and item analysis."""

import random
from statistics import correlation

import pytest
from helpers import write_files
from msgspec.structs import replace
from reporting.sample_class import (
    FAILED,
    FILES,
    MISSING,
    PASSED,
    STUB,
    UNLOADABLE,
    create_record,
    create_results,
    create_students,
)

from grader.course.model import load_course
from grader.grading.submission_scorer import SubmissionScorer
from grader.reporting import statistics
from grader.reporting.groups import find_large_groups, sample_group_members
from grader.reporting.item_analysis import analyze_items, select_notable_items
from grader.results.failures import ProblemKind
from grader.results.models import ExerciseResult, TestResult
from grader.results.records import QuizScore, ScoreChange
from grader.results.reviews import ExerciseReview
from grader.study.quiz.api import build_answer_sheets, open_quiz
from grader.study.quiz.session import QuizSession
from grader.submissions.models import Submission, SubmissionFiles


def get_attention_keys(students):
    groups = statistics.group_attention_messages(create_results(students))
    return {group.kind: group.keys_by_message for group in groups}


def test_unfinished_work_needs_attention_unless_adjusted():
    groups = get_attention_keys(
        create_students()
        | {
            "half": create_record(knn=STUB),
            "optional": create_record(knn=MISSING, extra_credit=["knn"]),
        }
    )
    assert groups["stubs"] == {"No function has been written in any file.": ["stubs"]}
    assert groups["error"] == {"knn does not load.": ["unloadable"]}
    assert groups["forbidden"] == {"knn uses something forbidden.": ["forbidden"]}
    assert groups["unmarked"] == {"Open `grader review`.": ["unmarked"]}
    assert groups["partial"] == {
        "knn was not handed in.": ["partial"],
        "knn is still the stub.": ["half"],
    }


def test_unmarked_rubric_hides_no_outcome_of_the_tests():
    reviews = {"knn": ExerciseReview("unmarked", None, 4)}
    students = {"ada": create_record(knn=UNLOADABLE, score=None, reviews=reviews)}
    assert get_attention_keys(students) == {"error": {"knn does not load.": ["ada"]}}
    _, knn = statistics.compute_exercise_statistics(create_results(students))
    assert (knn.keys_by_outcome, knn.mean) == ({"error": ["ada"]}, "no mark")


def test_exercise_that_nobody_attempted_flags_no_student():
    assert get_attention_keys({key: create_record(knn=MISSING) for key in "ab"}) == {}


def test_mean_omits_excused_students_and_uses_overrides():
    students = {
        "passed": create_record(),
        "missing": create_record(knn=MISSING),
        "part": create_record(knn=MISSING, changes=[ScoreChange("excused", "", 10, 20, "knn")]),
        "whole": create_record(knn=MISSING, excused=True),
        "override": create_record(
            knn=UNLOADABLE, changes=[ScoreChange("override", "", 10, 18, "knn", 8)]
        ),
    }
    _, knn = statistics.compute_exercise_statistics(create_results(students))
    assert (knn.mean, knn.statuses.total()) == ("6 / 10", 3)
    assert knn.keys_by_outcome["excused"] == ["part", "whole"]


def test_fault_in_an_imported_file_counts_only_under_that_exercise():
    imported = replace(FAILED, mistake="empty_group", group="0123456789")
    importer = replace(FAILED, problem_kind=ProblemKind.FAILING_IMPORT)
    results = create_results({key: create_record("", imported, importer) for key in "ab"})
    assert [m.label for m in statistics.find_common_mistakes(results)] == ["gini: empty group"]
    groups = find_large_groups(results, sample_group_members(results, lambda _: FILES))
    assert [group.exercise_name for group in groups] == ["gini"]
    assert [*analyze_items(results)] == ["gini"]


def create_result(passes):
    tests = [TestResult(f"test_{n}", "passed" if ok else "failed") for n, ok in enumerate(passes)]
    return ExerciseResult("passed" if all(passes) else "failed", sum(passes), len(passes), tests)


def test_discrimination_is_the_correlation_with_the_other_results():
    generator = random.Random(1)
    passes = [[generator.random() < n / 40 for _ in range(5)] for n in range(40)]
    students = {
        f"s{n}": create_record("", create_result(row[:3]), create_result(row[3:]))
        for n, row in enumerate(passes)
    }
    students["stub"] = create_record("", STUB, UNLOADABLE)
    item = next(i for i in analyze_items(create_results(students))["gini"] if i.name == "test_0")
    credits = [float(row[0]) for row in passes]
    rests = [sum(row[1:3]) / 3 + sum(row[3:]) / 2 for row in passes]
    assert item.student_count == 40
    assert item.difficulty == pytest.approx(1 - sum(credits) / 40)
    assert item.discrimination == pytest.approx(correlation(credits, rests))


def test_faulty_quiz_questions_are_listed_first_with_a_warning():
    students = {}
    for number in range(40):
        credits = {f"fair{n}": float(number >= 6 * n) for n in range(1, 7)}
        credits |= {"miskeyed": number < 30, "impossible": 0, "random": number % 4 in (0, 3)}
        quiz = QuizScore(0, 9, question_credits=credits | {"easy": 1})
        students[f"s{number}"] = create_record(quizzes={"trees": quiz})
    items = select_notable_items(analyze_items(create_results(students)), min_count=4)
    assert [(item.part, item.name, item.warning) for item in items] == [
        ("Quiz trees", "impossible", "nobody gets it right"),
        ("Quiz trees", "random", "unrelated to the other results"),
        ("Quiz trees", "miskeyed", "stronger students do worse"),
        ("Quiz trees", "fair6", ""),
    ]


def test_scored_sheet_gives_each_questions_credit(make_course):
    quiz = "questions:\n- {id: sky, question: Sky, answer: blue, wrong: [red], points: 2}\n"
    course = load_course(write_files(make_course().root, {"quizzes/basics.yaml": quiz}))
    session = QuizSession(course, open_quiz(course, "basics"), None, restart=True)
    session.record_answer(next(session.iter_remaining()), ("blue",))
    session.finish()
    assignment = course.get_assignment(None)
    (sheet,) = build_answer_sheets(course, assignment).values()
    files = SubmissionFiles(sheets={"basics": sheet})
    attempt = SubmissionScorer(course, assignment).score_without_running(files, Submission("ada"))
    assert attempt.quizzes["basics"].question_credits == {"sky": 1}


def test_small_or_uniform_class_has_no_discrimination():
    for results in ([PASSED, FAILED], [PASSED] * 20):
        students = {f"s{n}": create_record("", r, r) for n, r in enumerate(results)}
        items = analyze_items(create_results(students))["knn"]
        assert {(item.discrimination, item.warning) for item in items} == {(None, "")}
