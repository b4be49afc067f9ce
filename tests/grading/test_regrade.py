"""A regrade equals a fresh run, whatever a suite or a solution reads."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

from grading.sample import CORRECT_DOUBLE, create_class, read_outputs, read_students, run_grade
from helpers import create_exercise_files, write_files

# `read_value()` is 1 for the reference, so a student who returns 2 passes only while the
# expression is true. Only that student makes the suite evaluate it.
SUITE = """
import importlib, os, sqlite3, subprocess, sys
from pathlib import Path
from {name} import read_value

DATA = Path(__file__).parents[3] / "test data"

def test_value():
    assert read_value() == 1 or {expression}
"""
REFERENCE, SOLUTION = "def read_value():\n    return 1\n", "def read_value():\n    return 2\n"
EXPRESSIONS = {
    "content": "(DATA / 'content').read_text() == '1'",
    "parent_path": "open(os.path.dirname(__file__) + '/../../parent.txt').read() == '1'",
    "other_exercise": "(Path(__file__).parents[1] / 'double/flag.txt').read_text() == '1'",
    "large_file": "open(DATA / 'large').read(1) == '1'",
    "existence": "(DATA / 'existence').exists()",
    "listing": "len([*DATA.glob('listing/*')]) == 1",
    "link": "(DATA / 'link').resolve().name == 'target1'",
    "mtime": "(DATA / 'mtime').stat().st_mtime == 1",
    "temporary_link": "(os.symlink(DATA / 'source', 'link') or open('link').read() == '1')",
    "database": "sqlite3.connect(DATA / 'db').execute('pragma user_version').fetchone()[0]",
    "variable": "os.environ.get('SAMPLE_FLAG') == '1'",
    "module": "sys.path.append(str(DATA)) or importlib.import_module('helper').FLAG",
    "new_module": "sys.path.append(str(DATA)) or importlib.util.find_spec('new_helper')",
}


def create_course(root, expressions):
    files = {}
    for name, expression in expressions.items():
        files |= create_exercise_files(
            name, REFERENCE, SUITE.format(name=name, expression=expression)
        )
    return create_class(root, {"ada": {f"{name}.py": SOLUTION for name in expressions}}, files)


def set_flag(root, name, flag, monkeypatch):
    """Make the test of the exercise `name` pass if `flag` is 1, and fail if it is 0."""
    data = root.parent / "test data"
    contents = {
        "content": {"test data/content": f"{flag}"},
        "temporary_link": {"test data/source": f"{flag}"},
        "parent_path": {"course/parent.txt": f"{flag}"},
        "other_exercise": {"course/solutions/double/flag.txt": f"{flag}"},
        "large_file": {"test data/large": b"%d" % flag * 2**21},
        "module": {"test data/helper.py": f"FLAG = {flag}"},
        "library": {"library/course_library/values.py": f"VALUE = {flag}"},
    }
    optional_paths = {
        "existence": "existence",
        "listing": "listing/a",
        "new_module": "new_helper.py",
    }
    if name in contents:
        write_files(root.parent, contents[name])
    elif name in optional_paths:
        write_files(data, {optional_paths[name]: ""})
        if not flag:
            (data / optional_paths[name]).unlink()
    elif name == "link":
        write_files(data, {f"target{flag}": ""})
        (data / "link").unlink(missing_ok=True)
        (data / "link").symlink_to(f"target{flag}")
    elif name == "mtime":
        os.utime(write_files(data, {"mtime": ""}) / "mtime", (flag, flag))
    elif name == "database":
        with closing(sqlite3.connect(data / "db")) as connection:
            connection.execute(f"pragma user_version = {flag}")
    else:
        monkeypatch.setenv("SAMPLE_FLAG", str(flag))


def get_flags(root):
    exercises = read_students(root / "results")["ada"]["exercises"]
    return {
        name: int(result["status"] == "passed")
        for name, result in exercises.items()
        if result["status"] != "missing"
    }


def test_regrade_after_random_edits_equals_a_fresh_run(tmp_path, monkeypatch):
    generator = random.Random(12)
    root = create_course(tmp_path / "course", EXPRESSIONS | {"library": "False"})
    solution = "from course_library.values import VALUE\ndef read_value():\n    return VALUE\n"
    write_files(root, {"course.yaml": "libraries: [course_library]", "in/ada/library.py": solution})
    write_files(tmp_path, {"library/course_library/__init__.py": ""})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "library"))
    flags = {name: generator.randrange(2) for name in (*EXPRESSIONS, "library")}
    for name, flag in flags.items():
        set_flag(root, name, flag, monkeypatch)
    run_grade(root)
    assert "Reused earlier results for 1 student" in run_grade(root).stdout

    names = generator.sample([*EXPRESSIONS], len(EXPRESSIONS))
    # A library invalidates every exercise, and would hide a missed edit in the same round.
    for edited_names in (names[::2], ["library"], names[1::2]):
        for name in edited_names:
            flags[name] ^= 1
            set_flag(root, name, flags[name], monkeypatch)
        run_grade(root)
        run_grade(root, "--out", "fresh")
        assert get_flags(root) == flags
        assert read_outputs(root / "results") == read_outputs(root / "fresh")
        shutil.rmtree(root / "fresh")


def test_data_of_a_shared_helper_invalidates_every_importer(tmp_path):
    root = create_course(tmp_path / "course", dict.fromkeys(("first", "second"), "helper.FLAG"))
    for name in ("first", "second"):
        with (root / f"solutions/{name}/test_{name}.py").open("a") as suite:
            suite.write("sys.path.append(str(DATA))\nimport helper\n")
    helper = "FLAG = int(open(__file__ + '.txt').read())"
    for flag in (0, 1):
        write_files(tmp_path, {"test data/helper.py": helper, "test data/helper.py.txt": f"{flag}"})
        run_grade(root)
        assert get_flags(root) == {"first": flag, "second": flag}


def test_another_program_that_only_one_solution_leads_to_withholds_the_score(tmp_path):
    root = create_course(tmp_path / "course", {"content": "subprocess.call(['true']) == 0"})
    run_grade(root, status=1)
    result = read_students(root / "results")["ada"]["exercises"]["content"]
    assert result["score"] is None
    assert "starts another program, true" in result["grader_problem"]


def test_unconfined_solution_is_not_cached(tmp_path):
    solution = f"exec(open({str(tmp_path / 'code')!r}).read())"
    root = create_class(tmp_path / "course", {"ada": {"double.py": solution}})
    for flag, code in enumerate(("", CORRECT_DOUBLE)):
        write_files(tmp_path, {"code": code})
        run_grade(root, "--no-sandbox")
        assert get_flags(root) == {"double": flag}
