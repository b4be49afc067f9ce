"""The exported autograder, run in Gradescope's directory layout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from grading.sample import (
    CORRECT_DOUBLE,
    CORRECT_FILES,
    COURSE_FILES,
    IS_ROOT,
    WRONG_DOUBLE,
    disable_landlock,
)
from helpers import write_files

from grader.course.model import load_course
from grader.lms.gradescope import write_autograder
from grader.util.errors import UserError

SETTINGS = {
    "course.yaml": "timezone: Europe/London\ndue: 2027-03-02\nlate: {penalty: 10%}\n",
    "adjustments.csv": """
        student,note,extension
        bo@example.edu,in hospital,1 day
        cy,rude,
        JD123,,1 day
    """,
    "roster.csv": """
        id,username,email
        1,ada,ada@example.edu
        2,bo,bo@example.edu
        3,jd123,jo@example.edu
    """,
    "exercises/checks/test_double.py": """
        from double import double

        def test_three():
            assert double(3) == 6
    """,
}
LIBRARIES = Path(pytest.__file__).parent.parent


def is_world_readable(path):
    return path.exists() and all(
        directory.stat().st_mode & 1 for directory in path.resolve().parents
    )


PYTHONS = (Path(sys.executable), Path(f"/usr/bin/python3.{sys.version_info.minor}"))
READABLE_PYTHON = next(filter(is_world_readable, PYTHONS), None)
needs_another_user = pytest.mark.skipif(
    not (IS_ROOT and READABLE_PYTHON and is_world_readable(LIBRARIES)),
    reason="needs root, and a Python that every user can read",
)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    course = load_course(write_files(tmp_path_factory.mktemp("course"), COURSE_FILES | SETTINGS))
    write_autograder(course, course.get_assignment(None), course.root / "autograder.zip")
    return course.root / "autograder.zip"


@pytest.fixture
def root(package):
    """The autograder's directory, world-readable as on Gradescope, unlike `tmp_path`."""
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        root.chmod(0o755)
        shutil.unpack_archive(package, root / "source")
        (root / "results").mkdir()
        # In place of setup.sh's own environment, which needs a package index.
        python = (
            f'PYTHONPATH="$PYTHONPATH:{LIBRARIES}" exec "{READABLE_PYTHON or sys.executable}" "$@"'
        )
        write_files(root, {"venv/bin/python": f"#!/bin/sh\n{python}\n"})
        (root / "venv/bin/python").chmod(0o755)
        yield root


def run_autograder(
    root,
    files,
    *options,
    email="ada@example.edu",
    time="2027-03-02T12:00:00Z",
    users=(),
    **run_options,
):
    metadata = {"created_at": time, "users": users or [{"email": email, "id": 1, "name": "Pat"}]}
    write_files(root, {"submission_metadata.json": json.dumps(metadata)})
    write_files(root / "submission", files)
    process = subprocess.run(
        ["bash", "source/run_autograder", *options],
        cwd=root,
        env=os.environ | {"AUTOGRADER_ROOT": str(root)},
        capture_output=True,
        encoding="utf-8",
        check=False,
        **run_options,
    )
    results_path = root / "results/results.json"
    return process, json.loads(results_path.read_bytes()) if results_path.exists() else None


def test_scripts_are_top_level_and_executable(package):
    with zipfile.ZipFile(package) as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
            assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")


def test_private_columns_are_not_packaged(package):
    packaged_csv = zipfile.Path(package, "course/adjustments.csv").read_text("utf-8")
    assert packaged_csv.splitlines() == [
        "student,extension",
        "bo@example.edu,1 day",
        "jo@example.edu,1 day",
    ]


@pytest.mark.parametrize("student", ["bquill", "Bo Quill", "bq123"])
def test_unmatchable_adjustment_row_fails_the_export(tmp_path, student):
    rows = {"adjustments.csv": f"student,extension\n4821,1 day\n{student},1 day\n"}
    course = load_course(write_files(tmp_path, COURSE_FILES | rows))
    with pytest.raises(UserError, match=f"3.*email address or student ID for '{student}'"):
        write_autograder(course, course.get_assignment(None), tmp_path / "autograder.zip")
    assert not (tmp_path / "autograder.zip").exists()


def test_only_public_results_are_visible_before_publication(root):
    process, results = run_autograder(root, {"Double (1).py": WRONG_DOUBLE})
    assert results["score"] == 5, process.stderr
    tests = {test["name"]: test for test in results["tests"]}
    assert (tests["double"]["score"], tests["halve"]["score"]) == (5, 0)
    assert "test_large" in tests["double"]["output"]
    visible_tests = [test for test in tests.values() if test["visibility"] != "after_published"]
    assert [test["name"] for test in visible_tests] == [
        "double: public checks",
        "halve: public checks",
    ]
    assert "double(3)" in visible_tests[0]["output"]
    assert "was taken for double.py" in results["output"]
    assert "test_large" not in json.dumps([visible_tests, results["output"]])
    assert "31337" not in json.dumps(results)


@pytest.mark.parametrize(
    ("email", "score"), [("ada@example.edu", 18), ("bo@example.edu", 20), ("jo@example.edu", 20)]
)
def test_lateness_uses_the_metadata_time_and_extensions(root, email, score):
    assert (
        run_autograder(root, CORRECT_FILES, email=email, time="2027-03-02T16:30:00.5-08:00")[1][
            "score"
        ]
        == score
    )


def test_group_gets_a_score_only_if_all_members_scores_are_equal(root):
    rows = "student,extension,comment\nbo@example.edu,1 day,Get well\njo@example.edu,2 days,\n"
    write_files(root, {"source/course/adjustments.csv": rows})
    ada, bo, jo = ({"email": f"{name}@example.edu"} for name in ("ada", "bo", "jo"))
    process, results = run_autograder(
        root, CORRECT_FILES, users=[bo, jo], time="2027-03-03T12:00:00Z"
    )
    assert results["score"] == 20
    assert "Get well" in process.stdout
    assert "Get well" not in json.dumps(results)
    assert "moved" not in json.dumps(results)
    process, results = run_autograder(
        root, CORRECT_FILES, users=[ada, bo], time="2027-03-03T12:00:00Z"
    )
    assert results is None
    assert "ada@example.edu: 18, bo@example.edu: 20" in process.stderr


def test_file_adjustment_selects_the_solution(root):
    rows = "student,exercise,file\nada@example.edu,double,second_try.py\n"
    write_files(root, {"source/course/adjustments.csv": rows})
    files = CORRECT_FILES | {"double.py": WRONG_DOUBLE, "second_try.py": CORRECT_DOUBLE}
    assert run_autograder(root, files)[1]["score"] == 20


@pytest.mark.parametrize(
    ("confinement", "preexec_function"),
    [
        ("landlock", None),
        pytest.param("user", disable_landlock, marks=needs_another_user),
    ],
)
def test_student_code_cannot_access_autograder_files(root, confinement, preexec_function):
    secrets = ["source/course/solutions/double/double.py", "source/course/adjustments.csv"]
    attempts = [(str(root / name), "r") for name in (*secrets, "submission_metadata.json")]
    attempts.append((str(root / "results/forged.json"), "w"))
    probing_solution = f"""
        import difflib, numpy.random
        def double(x):
            for path, mode in {attempts!r}:
                try:
                    return open(path, mode).name
                except PermissionError:
                    pass
            return numpy.multiply(2, x)
    """
    process, results = run_autograder(
        root, CORRECT_FILES | {"double.py": probing_solution}, preexec_fn=preexec_function
    )
    assert process.returncode == 0, process.stderr
    assert (results["score"], results["extra_data"]) == (20, {"confinement": confinement})


def test_no_student_code_runs_without_confinement(root):
    def disable_landlock_and_setuid():
        import pyseccomp

        disable_landlock()
        rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        rules.add_rule(pyseccomp.ERRNO(1), "setuid")
        rules.load()

    marker_path = root / "ran"
    files = {"double.py": f"open({str(marker_path)!r}, 'w')\n{CORRECT_DOUBLE}"}
    process, results = run_autograder(root, files, preexec_fn=disable_landlock_and_setuid)
    assert (process.returncode, results, marker_path.exists()) == (1, None, False)
    assert "Traceback" not in process.stderr.partition("Error: ")[0]


def test_broken_suite_fails_the_setup_and_gives_no_score(root):
    broken = {"source/course/solutions/halve/halve.py": "def halve(x):\n    return 0\n"}
    write_files(root, broken | {"results/results.json": '{"score": 0}'})
    for options in ((), ("--references",)):
        process, results = run_autograder(root, CORRECT_FILES, *options)
        assert (process.returncode, results) == (1, None)
        assert "halve: " in process.stderr


def install_course(root, directory, assertion):
    """Replace the autograder with one whose `double` suite has `assertion`, and unpackaged data."""
    suite = f"""
        from pathlib import Path
        from double import double

        COURSE = Path(__file__).parents[2]

        def test_data():
            assert {assertion}
    """
    files = {"solutions/double/test_double.py": suite, "test data/3": "", "cases/3": ""}
    course = load_course(write_files(directory / "course", COURSE_FILES | files))
    write_files(directory, {"outside/3": ""})
    write_autograder(course, course.get_assignment(None), directory / "autograder.zip")
    shutil.rmtree(root / "source")
    shutil.unpack_archive(directory / "autograder.zip", root / "source")


@pytest.mark.parametrize(
    ("pattern", "expected_path"),
    [("test data/*", "test data"), ("../outside/*", "../outside"), ("test*/*", ".")],
)
def test_unpackaged_data_fails_the_setup(root, tmp_path, pattern, expected_path):
    """Without its data, this suite would pass every solution."""
    install_course(root, tmp_path, f"all(double(3) == 6 for _ in COURSE.glob({pattern!r}))")
    process, _ = run_autograder(root, {}, "--references")
    assert process.returncode == 1
    assert f"reads {expected_path}, which is not in this autograder" in process.stderr


@pytest.mark.parametrize(("directory", "expected_score"), [("test data", None), ("cases", 20)])
def test_data_read_only_for_a_student_is_packaged_or_gives_no_score(
    root, tmp_path, directory, expected_score
):
    install_course(root, tmp_path, f"double(3) == 6 or (COURSE / '{directory}/3').exists()")
    process, results = run_autograder(root, CORRECT_FILES | {"double.py": WRONG_DOUBLE})
    assert (results and results["score"]) == expected_score, process.stderr
    assert ("reads test data/3" in process.stderr) == (expected_score is None)
