"""A class of records with one student for each case that the report has to show."""

from grader.reporting.disk import Spool
from grader.reporting.groups import ShortestMembers
from grader.reporting.report_page import ReportBuilder
from grader.reporting.student_view import SectionCache, build_feedback
from grader.results.failures import ProblemKind
from grader.results.models import Example, ExerciseResult, TestResult
from grader.results.records import (
    AttentionItem,
    ClassResults,
    IgnoredFile,
    ScoreChange,
    StudentRecord,
)
from grader.results.reviews import ExerciseReview, ReviewComment, ScoredItem

MARKUP = "</script><img src=x onerror=document.title=1><!--"
LONG_LINE = f"        total = {' + '.join(['distance'] * 20)}"
KNN_SOURCE = (
    f'# {MARKUP}\ndef predict(points):\n    """Predict.\n\n    It is not hard."""\n'
    + "    pass\n" * 70
    + f"    for point in points:\n{LONG_LINE}\n    return points[9]\n"
)
FAILING_LINE = 78
FILES = {"gini.py": b"def gini(labels):\n    return 0\n", "knn.py": KNN_SOURCE.encode()}

PASSING_TESTS = [TestResult("test_small", "passed"), TestResult("test_tie", "passed")]
PASSED = ExerciseResult("passed", 10, 10, PASSING_TESTS)
FAILED = ExerciseResult(
    "failed",
    5,
    10,
    [PASSING_TESTS[0], TestResult("test_tie", "failed", "raised IndexError", "knn.py", 78)],
    Example("predict([])", "1", "0"),
    mistake="tie_to_the_smallest_label",
    advice=f"Use `max` with {MARKUP}",
    problem="Look at knn.py, line 2: `def predict(points):`",
    group="3fa9c1d207",
)
STUB = ExerciseResult(
    "failed",
    0,
    10,
    [TestResult(test.name, "failed") for test in PASSING_TESTS],
    problem_kind=ProblemKind.UNIMPLEMENTED,
)
MISSING = ExerciseResult("missing", 0, 10, problem="There is no such file.")
UNLOADABLE = ExerciseResult("error", 0, 10, problem="knn.py, line 2: SyntaxError")
FORBIDDEN = ExerciseResult("forbidden", 0, 10, problem="knn.py, line 1 uses sklearn.")
REVIEW = ExerciseReview(
    "marked",
    3,
    4,
    [
        ScoredItem("Clear names", 3, 4, "Mostly", "One is vague."),
        ScoredItem("Dead code", -1, 0),
        ScoredItem("Plot", 1, 0),
    ],
    [
        ReviewComment(f"Why `0`? {MARKUP}", "gini.py", 2, "gini.py, line 2", "    return 0"),
        ReviewComment("Well laid out."),
    ],
)


def create_record(name="", gini=PASSED, knn=PASSED, **fields):
    raw_score = None if None in (gini.score, knn.score) else gini.score + knn.score
    fields = {"score": raw_score, "max_score": 20, "raw_score": raw_score} | fields
    return StudentRecord(exercises={"gini": gini, "knn": knn}, name=name, **fields)


def create_students():
    """Return the records by key."""
    excusal = ScoreChange("excused", "Excused from knn.", 10, 20, "knn")
    override = ScoreChange("override", "The mark for knn was set to 8.", 10, 18, "knn", 8)
    absent = ExerciseResult("missing", None, 10)
    unmarked = ExerciseReview("unmarked", None, 4, problem="Open `grader review`.")
    return {
        "zoe": create_record(f"Zoë {MARKUP}", knn=FAILED, comments=[MARKUP]),
        "slater": create_record("Pat Slater", knn=FAILED),
        "latesha": create_record("Latesha Mark", ids={"id": "2700419"}),
        "tardy": create_record("Tam Tardy", late=True),
        "efennel": create_record("Esmé Fennel", knn=UNLOADABLE, score=18, changes=[override]),
        "l/w&q=1 #é": create_record("Łucja Wren", knn=MISSING, score=20, changes=[excusal]),
        "stubs": create_record("Stu Bell", STUB, STUB),
        "partial": create_record("Pia Half", knn=MISSING),
        "unloadable": create_record("Una Colon", knn=UNLOADABLE),
        "forbidden": create_record("Fay Import", knn=FORBIDDEN),
        "ambiguous": create_record(
            "Amy Twice",
            knn=ExerciseResult("grader_error", None, 10),
            attention=[AttentionItem("ambiguous", "a/knn.py and b/knn.py differ.")],
            ignored=[IgnoredFile(f"{n}/knn.py", "one of several", source=f"{n} = 1") for n in "ab"],
        ),
        "absent": create_record(
            "Abe Sent",
            absent,
            absent,
            submitted=False,
            attention=[AttentionItem("missing", "Nothing was handed in.")],
        ),
        "reviewed": create_record("Rae Viewed", score=23, max_score=24, reviews={"gini": REVIEW}),
        "unmarked": create_record(
            "Ned Waiting",
            score=None,
            reviews={"gini": unmarked},
            attention=[AttentionItem("check", unmarked.problem)],
        ),
    }


def create_results(students, filler_count=0):
    fillers = {f"s{number:03}": create_record(f"Kim {number}") for number in range(filler_count)}
    return ClassResults(1, students | fillers, title=f"Course {MARKUP}")


def write_report(path, results):
    members, section_cache = ShortestMembers(), SectionCache()
    with Spool(path.parent) as spool:
        builder = ReportBuilder(spool, members)
        for key, record in results.students.items():
            builder.add_student(
                key, record, build_feedback(key, record, section_cache, False), FILES
            )
            members.add_student(key, record, FILES)
        path.write_bytes(b"".join(builder.render_chunks(results)))
    return path
