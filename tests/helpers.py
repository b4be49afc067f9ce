"""Builds small courses, and grades or runs commands on them."""

import ast
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import dedent
from unittest import mock

from click.testing import CliRunner

from grader.cli.app import app
from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.feedback.client import GradeRequest, grade_submissions, prepare_feedback
from grader.feedback.tasks import GradeTask

ROOT = Path(__file__).parent.parent


def to_bytes(content):
    return content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()


def write_files(root, files):
    """Write `files`, which maps relative paths to bytes or to text (dedented). Return `root`."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(to_bytes(content))
    return root


def create_exercise_files(name, reference, suite, stub="# Your code here.\n"):
    return {
        f"exercises/{name}.py": stub,
        f"solutions/{name}/{name}.py": reference,
        f"solutions/{name}/test_{name}.py": suite,
    }


def run_grader(*arguments, cwd, stdin="", env=None):
    """Run the `grader` command in a subprocess."""
    return subprocess.run(
        [sys.executable, "-P", "-m", "grader", *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        env=os.environ | {"COLUMNS": "80"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        check=False,
    )


def invoke_command(*arguments, cwd, **options):
    """Run the `grader` command in this process, and return click's Result."""
    with chdir(cwd):
        return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False, **options)


@cache
def _read_subprocess_sys_path(_pythonpath):
    command = [sys.executable, "-P", "-c", "import sys; print(ascii(sys.path))"]
    return ast.literal_eval(subprocess.check_output(command, text=True))


def run_in_process(*arguments, cwd, stdin="", env=None):
    """Like `run_grader`, but without its start-up time. For tests that need no separate process."""
    options = {"input": stdin, "env": {"COLUMNS": "80"} | (env or {}), "prog_name": "grader"}
    # Cached results depend on `sys.path`, and must stay valid between the two functions.
    sys_path = [*_read_subprocess_sys_path(os.environ.get("PYTHONPATH"))]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as child_stderr:
        original_fd = os.dup(2)
        os.dup2(child_stderr.fileno(), 2)
        try:
            with mock.patch.object(sys, "path", sys_path):
                result = invoke_command(*arguments, cwd=cwd, **options)
        finally:
            os.dup2(original_fd, 2)
            os.close(original_fd)
        child_stderr.seek(0)
        stderr = result.stderr + child_stderr.read()
    return subprocess.CompletedProcess(arguments, result.exit_code, result.stdout, stderr)


class _EngineWithoutFeedback(Engine):
    def run_tasks(self, tasks):
        return super().run_tasks(
            (label, replace(task, with_feedback=False) if isinstance(task, GradeTask) else task)
            for label, task in tasks
        )


def _grade_requests(course, requests, confinement="landlock", with_feedback=True, **options):
    """Return each request's results by exercise name.

    Feedback costs more than the tests: pass `with_feedback=False` if only scores are asserted.
    `options` go to `Engine`.
    """
    task_counts = Counter(name for request in requests for name in request.exercise_names)
    exercises = [course.exercises[name] for name in task_counts]
    engine_type = Engine if with_feedback else _EngineWithoutFeedback
    with engine_type(course, confinement, **options) as engine:
        problems = engine.prepare_exercises(exercises)
        if with_feedback:  # Otherwise each wrong solution builds the practice data again.
            shared = [e for e in exercises if task_counts[e.name] > 2 and not problems[e.name]]
            prepare_feedback(engine, shared)
        return dict(grade_submissions(engine, requests))


def grade_class(root, students, names=None, **options):
    """Return each student's results by exercise name. `students` maps a key to files."""
    course = load_course(root)
    exercise_names = [exercise.name for exercise in course.select_exercises(names or ())]
    requests = [
        GradeRequest(key, {name: to_bytes(text) for name, text in files.items()}, exercise_names)
        for key, files in students.items()
    ]
    return _grade_requests(course, requests, **options)


def grade_solutions(root, solutions, **options):
    """Return one result for each key of `solutions`, which maps it to (exercise name, source).

    Unlike in `grade_class`, a guest does not preload the libraries of other exercises' solutions.
    """
    requests = [
        GradeRequest(key, {f"{name}.py": to_bytes(source)}, [name])
        for key, (name, source) in solutions.items()
    ]
    results = _grade_requests(load_course(root), requests, **options)
    return {key: results[key][name] for key, (name, _) in solutions.items()}
