"""Review files: scoring, concurrent writers, merges with Git, and edits by hand."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from grader.course.exercise import Exercise
from grader.course.rubric import Level, RubricItem
from grader.results.models import ExerciseResult
from grader.results.records import IgnoredFile
from grader.results.reviews import combine_scores
from grader.reviews.digests import compute_answer_digests
from grader.reviews.editing import Anchor, Choice, Editor, get_current_marks
from grader.reviews.scoring import get_item_states, score_review, score_reviews
from grader.reviews.store import ReviewStore, StudentReview, get_review_filename
from grader.util.errors import UserError

STYLE = RubricItem("Style", "Style", 2)
PLOT = RubricItem("Plot", "Plot", 3, (Level("Good", "Good", 3), Level("Bad", "Bad", 0)))
ESSAY = Exercise("essay", Path(), points=0, rubric=(STYLE, PLOT), has_tests=False)


def save_mark(root, item, choice, digest="v1", key="ada", ids=None, marker="kim"):
    store = ReviewStore(root)
    with store.lock():
        review = store.get_review(key, ids or {})
        [state] = get_item_states(replace(ESSAY, rubric=(item,)), review, digest)
        entry = Editor("essay", marker).create_mark(digest, item, choice, get_current_marks(state))
        store.add_entries(key, ids or {}, [entry])


def save_comment(root, text):
    store = ReviewStore(root)
    with store.lock():
        store.add_entries("ada", {}, [Editor("essay", "kim").create_comment("v1", text, Anchor())])


def score(root, exercise=ESSAY, digest="v1", key="ada", ids=None):
    return score_review(exercise, ReviewStore(root).get_review(key, ids or {}), digest)


@pytest.fixture
def root(tmp_path):
    """A course in which version v1 of ada's essay has 4.5 points."""
    save_mark(tmp_path, STYLE, Choice(points=1.5, out_of=2))
    save_mark(tmp_path, PLOT, Choice("Good"))
    return tmp_path


def test_a_partly_marked_rubric_has_no_score_and_hides_its_other_titles(root):
    assert (score(root).status, score(root).score, score(root).max_score) == ("marked", 4.5, 5)
    save_mark(root, PLOT, Choice())
    review = score(root)
    assert (review.status, review.score) == ("unmarked", None)
    assert [item.title for item in review.items] == ["Style"]
    assert combine_scores(ExerciseResult("passed", 6, 6), review) == (None, 11)


def test_changed_points_apply_to_existing_marks(root):
    levels = (Level("GOOD", "Excellent", 10), Level("Bad", "Bad", 0))
    rubric = (replace(STYLE, points=4), replace(PLOT, points=10, levels=levels))
    assert score(root, replace(ESSAY, rubric=rubric)).score == 13


@pytest.mark.parametrize(
    "item",
    [replace(STYLE, points=-2), replace(PLOT, levels=PLOT.levels[1:]), replace(PLOT, levels=())],
)
def test_a_mark_that_no_longer_fits_its_item_gives_no_score(root, item):
    assert score(root, replace(ESSAY, rubric=(item,))).score is None


def test_a_deduction_stops_at_zero(tmp_path):
    item = RubricItem("Prints", "Prints", -2)
    save_mark(tmp_path, item, Choice(points=-2, out_of=-2))
    review = score(tmp_path, replace(ESSAY, rubric=(item,)))
    assert combine_scores(ExerciseResult("failed", 1, 6), review) == (0, 6)


def test_each_version_of_an_answer_keeps_its_own_marks(root):
    save_comment(root, "Well put.")
    stale = score(root, digest="v2")
    assert (stale.status, stale.score, stale.items, stale.comments) == ("stale", None, [], [])
    save_mark(root, STYLE, Choice(points=0, out_of=2), "v2")
    save_mark(root, PLOT, Choice("Bad"), "v2")
    assert (score(root, digest="v2").score, score(root).score) == (0, 4.5)


def test_a_stale_comment_is_flagged_but_withholds_no_test_score(tmp_path):
    save_comment(tmp_path, "Well put.")
    review = score(tmp_path, replace(ESSAY, rubric=()), "v2")
    assert (review.status, review.score) == ("stale", 0)


def test_an_absent_answer_earns_zero_unless_a_document_may_hold_it():
    assert score_reviews([ESSAY], StudentReview(), {})["essay"].score == 0
    ignored = [IgnoredFile("Report.PDF", "not an answer")]
    assert score_reviews([ESSAY], StudentReview(), {}, ignored)["essay"].score is None


def test_the_digest_covers_imports_and_notebook_text_but_not_line_endings():
    def compute_digest(files, notebooks=None):
        return compute_answer_digests(["essay"], files, notebooks or {})["essay"]

    files = {"essay.py": b"import tools\n", "tools.py": b"x = 1\n"}
    assert compute_digest(files) == compute_digest(files | {"tools.py": b"x = 1\r\n", "y.py": b""})
    assert compute_digest(files) != compute_digest(files | {"tools.py": b"x = 2\n"})
    assert compute_digest(files, {"essay.py": b"a"}) != compute_digest(files, {"essay.py": b"b"})


def test_a_review_follows_a_student_whose_key_changes(tmp_path):
    save_mark(tmp_path, STYLE, Choice(points=1, out_of=2), key="quillada", ids={"canvas": "7"})
    ids = {"canvas": "7", "id": "s1"}
    save_mark(tmp_path, STYLE, Choice(points=2, out_of=2), key="s1", ids=ids)
    save_mark(tmp_path, PLOT, Choice("Good"), key="s1", ids=ids)
    assert score(tmp_path, key="s1", ids=ids).score == 5
    assert score(tmp_path, key="quillada", ids={"canvas": "7"}).score == 5
    assert score(tmp_path, key="other", ids={"moodle": "7"}).score is None
    assert score(tmp_path, key="s2", ids={"id": "s1", "canvas": "8"}).items == []


def test_filenames_are_portable_and_distinct():
    keys = ["ada", "Ada", "../ada", "CON", "Łucja", "李", "x" * 300]
    filenames = {get_review_filename(key).lower() for key in keys}
    assert len(filenames) == len(keys)
    assert all(name.isascii() and "/" not in name and len(name) < 60 for name in filenames)


def test_concurrent_writers_lose_no_entry(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        [*pool.map(lambda number: save_comment(tmp_path, str(number)), range(8))]
    assert sorted(comment.text for comment in score(tmp_path).comments) == [*"01234567"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("has_union_driver", [True, False])
def test_git_merges_two_markers_files(root, has_union_driver):
    def run_git(*arguments):
        identity = ["-c", "user.name=Kim", "-c", "user.email=kim@example.org"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, check=False).returncode

    def commit_all():
        assert run_git("add", "-A") == run_git("commit", "-m", "Mark") == 0

    if not has_union_driver:
        (root / "reviews/.gitattributes").write_text("")
    run_git("init", "-b", "main")
    commit_all()
    run_git("checkout", "-b", "lee")
    save_mark(root, STYLE, Choice(points=1, out_of=2), marker="lee")
    save_mark(root, PLOT, Choice("Good"), key="bram", marker="lee")
    commit_all()
    run_git("checkout", "main")
    save_mark(root, PLOT, Choice("Bad"))
    save_mark(root, PLOT, Choice("Bad"), key="bram")
    commit_all()
    assert (run_git("merge", "lee") == 0) == has_union_driver
    if not has_union_driver:
        assert score(root).score is None
        assert "line 2: has a Git conflict marker" in score(root).problem
        for path in root.glob("reviews/*.jsonl"):
            lines = path.read_text().splitlines(keepends=True)
            path.write_text("".join(line for line in lines if line[0] not in "<=>|"))
    assert score(root).score == 1
    assert score(root, key="bram").status == "conflict"
    save_mark(root, PLOT, Choice("Good"), key="bram")
    assert score(root, replace(ESSAY, rubric=(PLOT,)), key="bram").score == 3


def test_a_file_saved_by_an_editor_reads_the_same(root):
    [path] = root.glob("reviews/*.jsonl")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n\r\n"))
    path.rename(path.with_name("Ada Quill.jsonl"))
    assert score(root).score == 4.5


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"points": 1.5', '"points": 15', "line 3: is not a valid entry (`points` must be"),
        ('"points": 1.5', '"points": 1,5', "line 3: is not a valid entry"),
        ('"points"', '"pionts"', "unknown field `pionts`"),
        ('"format": 1', '"format": 2', "has format 2"),
    ],
)
def test_a_damaged_file_gives_no_score_and_is_never_overwritten(root, old, new, expected):
    [path] = root.glob("reviews/*.jsonl")
    path.write_text(damaged := path.read_text().replace(old, new))
    assert score(root).score is None
    assert expected in score(root).problem
    with pytest.raises(UserError):
        save_comment(root, "Well put.")
    assert path.read_text() == damaged
