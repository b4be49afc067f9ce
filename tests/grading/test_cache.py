"""The result cache, and the digests that form its keys."""

import sys

import pytest
from grading.sample import COURSE_FILES
from helpers import write_files

import grader
from grader.course.model import load_course
from grader.engine.dependencies import Dependency, read_state
from grader.grading import fingerprint
from grader.grading.cache import CacheEntry, ResultCache
from grader.results.models import ExerciseResult, create_grader_error

DEPENDENCY = Dependency("status", "/absent", read_state("status", "/absent", {}))
PASSED = CacheEntry(ExerciseResult("passed", 10.0, 10.0))
FAILED = CacheEntry(ExerciseResult("failed", 2.5, 10.0), (frozenset({DEPENDENCY}),))


def compute_digests(root, confinement="landlock"):
    course = load_course(root)
    runtime_digest = fingerprint.compute_runtime_digest(course, confinement)
    exercise_digests = fingerprint.compute_exercise_digests(course, ["double", "halve"])
    return {name: (runtime_digest, digest) for name, digest in exercise_digests.items()}


def find_invalidated_exercises(root, changed_files, course=None):
    before = compute_digests(write_files(root, COURSE_FILES | (course or {})))
    write_files(root, changed_files)
    return {name for name, digest in compute_digests(root).items() if digest != before[name]}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("exercises/double.py", {"double"}),
        ("exercises/checks/test_double.py", {"double"}),
        ("solutions/double/double.py", {"double"}),
        ("solutions/double/test_double.py", {"double"}),
        ("solutions/double/conftest.py", {"double"}),
        ("solutions/double/exercise.yaml", {"double"}),
        ("solutions/double/mistakes/squares.py", {"double"}),
        ("solutions/double/data/deep/cases.txt", {"double"}),
        ("exercises/support.py", {"double", "halve"}),
        ("exercises/data/public.csv", {"double", "halve"}),
        ("solutions/conftest.py", {"double", "halve"}),
        ("solutions/_shared/cases.json", {"double", "halve"}),
        ("exercises/pictures/double.py", set()),
        ("solutions/double/__pycache__/double.pyc", set()),
        ("adjustments.csv", set()),
        ("README.md", set()),
    ],
)
def test_changed_file_invalidates_dependent_exercises(tmp_path, path, expected):
    assert find_invalidated_exercises(tmp_path, {path: "# changed\n"}) == expected


def test_importing_a_support_module_invalidates_all_exercises(tmp_path):
    changed_files = {"solutions/double/test_double.py": "import tables"}
    assert find_invalidated_exercises(tmp_path, changed_files, {"exercises/tables.py": ""}) == {
        "double",
        "halve",
    }


def test_only_settings_that_affect_grading_invalidate(tmp_path):
    assert find_invalidated_exercises(tmp_path, {"course.yaml": "title: Renamed"}) == set()
    assert find_invalidated_exercises(tmp_path, {"course.yaml": "libraries: [scipy]"}) == {
        "double",
        "halve",
    }


def test_confinement_changes_the_digest(tmp_path):
    write_files(tmp_path, COURSE_FILES)
    assert compute_digests(tmp_path)["double"] != compute_digests(tmp_path, "none")["double"]


@pytest.mark.parametrize(("owner", "name"), [(grader, "__version__"), (sys, "version")])
def test_grader_and_python_versions_change_the_digest(tmp_path, monkeypatch, owner, name):
    before = compute_digests(write_files(tmp_path, COURSE_FILES))
    monkeypatch.setattr(owner, name, "99")
    assert compute_digests(tmp_path)["double"] != before["double"]


def test_grader_source_changes_the_digest(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprint, "_PACKAGE_DIRECTORY", tmp_path / "package")
    assert find_invalidated_exercises(tmp_path, {"package/runner/scoring.py": "1"}) == {
        "double",
        "halve",
    }


def test_library_version_changes_the_digest(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write_files(tmp_path / "site", {"numpy-1.0.dist-info/RECORD": ""}))
    before = compute_digests(write_files(tmp_path, COURSE_FILES))
    (tmp_path / "site/numpy-1.0.dist-info").rename(tmp_path / "site/numpy-1.1.dist-info")
    assert compute_digests(tmp_path)["double"] != before["double"]


def test_files_digest_covers_names_and_contents():
    submissions = [{"a.py": b"1"}, {"a.py": b"2"}, {"b.py": b"1"}, {"a.py1": b""}, {}]
    submissions.append({"a.py": b"1", "data.txt": b""})
    assert len({*map(fingerprint.compute_files_digest, submissions)}) == len(submissions)


def test_unrepeatable_results_are_not_saved(tmp_path):
    timing_dependent = ExerciseResult("failed", 0.0, 10.0, repeatable=False)
    with ResultCache(tmp_path / "cache") as cache:
        cache.put(
            {
                b"a": PASSED,
                b"b": CacheEntry(timing_dependent),
                b"c": CacheEntry(create_grader_error(10, "broken")),
            }
        )
    with ResultCache(tmp_path / "cache") as cache:
        assert [cache.get(key) for key in (b"a", b"b", b"c")] == [PASSED, None, None]


def test_corruption_causes_a_miss_and_never_a_wrong_result(tmp_path):
    path = tmp_path / "cache"
    with ResultCache(path) as cache:
        cache.put({b"a": PASSED, b"b": FAILED})
    content = path.read_bytes()
    for offset in range(0, len(content), 3):
        for damaged in (
            content[:offset],
            content[:offset] + bytes([content[offset] ^ 1]) + content[offset + 1 :],
        ):
            path.write_bytes(damaged)
            with ResultCache(path) as cache:
                cache.put({b"c": FAILED})
            with ResultCache(path) as cache:
                assert cache.get(b"a") in (PASSED, None)
                assert cache.get(b"b") in (FAILED, None)
                assert cache.get(b"c") == FAILED


def test_compact_removes_unused_entries(tmp_path):
    for run_index in range(20):
        with ResultCache(tmp_path / "cache") as cache:
            cache.put({b"%d" % run_index: PASSED})
            cache.compact()
    assert (tmp_path / "cache").read_bytes().count(b"\n") <= 3
    with ResultCache(tmp_path / "cache") as cache:
        assert cache.get(b"19") == PASSED
