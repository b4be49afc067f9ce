"""`grader reset`: where the stub comes from, and the backups."""

import json
import shutil
import subprocess

import pytest
from feedback.small_course import CORRECT_SOLUTION, STUB, write_course
from helpers import ROOT, create_exercise_files, write_files

from grader.handout import stubs
from grader.handout.record import HandoutRecord, compute_digest

STATS_PATH = "exercises/stats.py"
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs Git")


def run_git(directory, *arguments):
    identity = ("-c", "user.name=Ada Example", "-c", "user.email=ada@example.invalid")
    subprocess.run(["git", *identity, *arguments], cwd=directory, check=True, capture_output=True)


def commit_files(directory, files):
    write_files(directory, files)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Change"]):
        run_git(directory, *arguments)


def read_backups(root):
    return {path.name: path.read_text("utf-8") for path in root.glob(".levelcheck/backups/*")}


def create_notebook(source):
    cell = {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


@pytest.fixture
def old_handout(tmp_path):
    """A handout that has the digest of its stub, but no copy."""
    record = HandoutRecord(digests={STATS_PATH: compute_digest(STUB.encode())})
    files = {"handout.json": record.encode_json(), "exercises/about/stats.yaml": "points: 1"}
    return write_files(tmp_path / "handout", files | {STATS_PATH: STUB})


def test_reset_after_init_keeps_every_backup(tmp_path, invoke_grader):
    invoke_grader("init", ".", cwd=tmp_path)
    path, stub = tmp_path / "exercises/gini.py", (ROOT / "exercises/gini.py").read_bytes()
    for attempt in ("first = 1", "second = 2"):
        path.write_text(attempt, "utf-8")
        assert invoke_grader("reset", "gini", cwd=tmp_path).exit_code == 0
        assert path.read_bytes() == stub
    assert "Nothing was changed" in invoke_grader("reset", "gini", cwd=tmp_path).output
    assert read_backups(tmp_path) == {"gini.1.py": "first = 1", "gini.2.py": "second = 2"}

    path.unlink()
    assert invoke_grader("reset", "knn", cwd=tmp_path).exit_code == 2
    assert invoke_grader("reset", "exercises/gini.py", cwd=tmp_path).exit_code == 0
    assert path.read_bytes() == stub


def test_reset_restores_a_released_notebook_and_removes_its_export(tmp_path, invoke_grader):
    suite = "from double import double\n\ndef test_it():\n    assert double(2) == 4\n"
    files = create_exercise_files("double", "def double(x):\n    return 2 * x\n", suite)
    del files["exercises/double.py"]
    files["exercises/double.ipynb"] = create_notebook("def double(x):\n    pass")
    course, handout = write_files(tmp_path / "course", files), tmp_path / "handout"
    assert invoke_grader("release", handout, cwd=course).exit_code == 0
    stub = (handout / "exercises/double.ipynb").read_bytes()
    edited = create_notebook("mine = 1")
    write_files(handout, {"exercises/double.ipynb": edited, "exercises/double.py": "export = 1"})

    assert invoke_grader("reset", "double", cwd=handout).exit_code == 0
    assert (handout / "exercises/double.ipynb").read_bytes() == stub
    assert not (handout / "exercises/double.py").exists()
    assert read_backups(handout) == {"double.1.ipynb": edited, "double.1.py": "export = 1"}


def test_old_handout_accepts_only_a_copy_with_the_released_digest(
    old_handout, tmp_path, invoke_grader, monkeypatch
):
    assert "Nothing was changed" in invoke_grader("reset", "stats", cwd=old_handout).output
    monkeypatch.setattr(stubs, "INSTALLED_COURSE_DIRECTORY", tmp_path / "bundled")
    write_files(tmp_path / "bundled", {STATS_PATH: "another = 'stub'"})
    write_files(old_handout, {STATS_PATH: CORRECT_SOLUTION})
    result = invoke_grader("reset", "stats", cwd=old_handout)
    assert result.exit_code == 2
    assert "Copy exercises/stats.py from a fresh download" in result.output
    assert (old_handout / STATS_PATH).read_text("utf-8") == CORRECT_SOLUTION

    write_files(tmp_path / "bundled", {STATS_PATH: STUB})
    assert invoke_grader("reset", "stats", cwd=old_handout).exit_code == 0
    assert (old_handout / STATS_PATH).read_text("utf-8") == STUB


@needs_git
def test_old_handout_finds_its_stub_in_an_earlier_commit(old_handout, invoke_grader):
    commit_files(old_handout, {})
    commit_files(old_handout, {STATS_PATH: CORRECT_SOLUTION})
    assert "from Git commit" in invoke_grader("reset", "stats", cwd=old_handout).output
    assert (old_handout / STATS_PATH).read_text("utf-8") == STUB


@needs_git
def test_clone_restores_the_remote_stub_and_not_a_local_commit(tmp_path, invoke_grader):
    commit_files(write_course(tmp_path / "origin"), {})
    run_git(tmp_path, "clone", "origin", "clone")
    commit_files(tmp_path / "clone", {STATS_PATH: CORRECT_SOLUTION})
    assert invoke_grader("reset", "stats", cwd=tmp_path / "clone").exit_code == 0
    assert (tmp_path / "clone" / STATS_PATH).read_text("utf-8") == STUB


def test_file_is_unchanged_if_the_backup_cannot_be_written(old_handout, invoke_grader):
    files = {"exercises/about/stats.py.stub": STUB, ".levelcheck": "a file, not a directory"}
    write_files(old_handout, files | {STATS_PATH: CORRECT_SOLUTION})
    assert invoke_grader("reset", "stats", cwd=old_handout).exit_code == 2
    assert (old_handout / STATS_PATH).read_text("utf-8") == CORRECT_SOLUTION


def test_course_without_any_copy_names_the_sources(tmp_path, invoke_grader):
    result = invoke_grader("reset", "stats", cwd=write_course(tmp_path))
    assert result.exit_code == 2
    assert "No copy of the stub of stats was found" in result.output
