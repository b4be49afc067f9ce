"""`grade_class` on an EngineSession and a cache that outlive it, as in the class server."""

from grading.sample import CORRECT_DOUBLE, WRONG_DOUBLE, create_class
from helpers import write_files

from grader.course.model import load_course
from grader.grading.cache import ResultCache
from grader.grading.cached_grader import CachedGrader
from grader.grading.current_results import load_current_results
from grader.grading.engine_session import EngineSession
from grader.grading.options import create_grading_options
from grader.grading.pipeline import grade_class


def test_class_and_single_submissions_share_results(tmp_path):
    students = {"ada": {"double.py": CORRECT_DOUBLE}, "bob": {"double.py": WRONG_DOUBLE}}
    settings_path = "solutions/halve/exercise.yaml"
    root = create_class(tmp_path / "course", students, {settings_path: "rubric: {Clear: 2}\n"})
    course = load_course(root)
    options = create_grading_options(course, None, root / "in", None, None, ())
    ada_files, bob_files = (
        {"double.py": files["double.py"].encode()} for files in students.values()
    )
    with (
        EngineSession(course, "landlock", 1, [root / "in"]) as session,
        ResultCache(tmp_path / "cache") as cache,
    ):
        grader = CachedGrader(session, cache)
        lookup = grader.look_up(ada_files, ["double"])
        [(_, lookup)] = grader.run_pending([(None, lookup, lambda: ada_files)])
        assert lookup.results["double"].score == 10
        outcome = grade_class(options, session, lambda _: lambda: None, grader)
        assert outcome.cached_count == 1
        assert grader.look_up(bob_files, ["double"]).results["double"].score == 5
    # No test depends on a rubric, so the results stay exportable after it changes.
    course = load_course(write_files(root, {settings_path: "rubric: {Clear: 4}\n"}))
    records = load_current_results(course, options.assignment).results.students
    assert [(x.score, x.max_score) for x in records.values()] == [(10, 24), (5, 24)]
