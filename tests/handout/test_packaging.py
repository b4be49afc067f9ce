"""Builds real wheels, and runs their contents outside the checkout."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from helpers import ROOT, run_grader, write_files

from grader.course.bundled import read_bundled_course
from grader.util.source import find_functions, get_body_statements


def install_wheel(source, site_directory):
    """Build and unpack a wheel of `source`, and return the environment that imports it."""
    [wheel] = WheelBuilder(str(source)).build(
        directory=f"{site_directory}-dist", versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site_directory)
    return {"PYTHONPATH": str(site_directory)}


@pytest.fixture(scope="module")
def teacher_installation(tmp_path_factory):
    """Install a wheel built from the sdist and run `init`. Return the directory and environment."""
    home = tmp_path_factory.mktemp("teacher")
    [sdist] = SdistBuilder(str(ROOT)).build(directory=str(home))
    shutil.unpack_archive(sdist, home / "source")
    [source] = (home / "source").iterdir()
    write_files(source, {"solutions/gini/__pycache__/gini.pyc": "", "exercises/.DS_Store": ""})
    env = install_wheel(source, home / "site")
    assert run_grader("init", "course", cwd=home, env=env).returncode == 0
    return home, env


def test_wheel_has_one_package_that_contains_the_bundled_course(teacher_installation):
    home, env = teacher_installation
    command = [sys.executable, "-P", "-c", "import grader; print(grader.__file__)"]
    assert str(home / "site") in subprocess.check_output(command, env=os.environ | env, text=True)
    assert [path.name for path in (home / "site").iterdir() if path.suffix != ".dist-info"] == [
        "grader"
    ]
    for root in (home / "site/grader/bundled", home / "course"):
        files = {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}
        course_files = {name for name in files if not name.startswith(".levelcheck/")}
        assert course_files == read_bundled_course().keys()


def test_installed_handout_has_no_hidden_code_and_its_submission_is_graded(teacher_installation):
    home, env = teacher_installation
    course, handout = home / "course", home / "handout"
    release_result = run_grader("release", handout, "--assignment", "core", cwd=course, env=env)
    assert release_result.returncode == 0, release_result.stderr
    student_env = install_wheel(handout, home / "student-site")

    student_paths = [
        path
        for root in (handout, home / "student-site")
        for path in root.rglob("*")
        if path.is_file()
    ]
    student_text = b"".join(path.read_bytes() for path in student_paths).decode("latin-1")
    public_checks = "".join(
        path.read_text("utf-8") for path in course.glob("exercises/checks/*.py")
    )
    for path in [*course.glob("solutions/gini/**/*.py"), *course.glob("solutions/knn/**/*.py")]:
        source = path.read_text("utf-8")
        for function in find_functions(ast.parse(source)).values():
            body = get_body_statements(function)
            code = "\n".join(source.splitlines()[body[0].lineno - 1 : function.end_lineno])
            assert len(code) < 40 or code in public_checks or code not in student_text, path
    assert not [path for path in student_paths if {"solutions", "bundled"} & {*path.parts}]

    for arguments in (("init", "other"), ("grade", "."), ("similarity", ".")):
        teacher_result = run_grader(*arguments, cwd=handout, env=student_env)
        assert teacher_result.returncode == 2
        assert "came with a handout" in teacher_result.stderr

    write_files(handout, {"exercises/gini.py": (course / "solutions/gini/gini.py").read_bytes()})
    assert run_grader("check", "gini", cwd=handout, env=student_env).returncode == 0
    submit_arguments = ("submit", "--student", "ada", "--out", home / "class/ada.zip")
    assert run_grader(*submit_arguments, cwd=handout, env=student_env).returncode == 0
    grade_arguments = ("grade", home / "class", "--assignment", "core", "--out", home / "results")
    assert run_grader(*grade_arguments, cwd=course, env=env).returncode == 0
    record = json.loads((home / "results/results.json").read_text("utf-8"))["students"]["ada"]
    assert record["exercises"]["gini"]["status"] == "passed"
