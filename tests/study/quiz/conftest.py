from textwrap import dedent, indent

import pytest
from helpers import write_files

from grader.course.model import load_course
from grader.study.quiz.api import open_quiz


@pytest.fixture
def create_course(tmp_path):
    """Return a function that writes quizzes/q.yaml and loads its course."""

    def write(text, directory_name="course"):
        return load_course(write_files(tmp_path / directory_name, {"quizzes/q.yaml": text}))

    return write


@pytest.fixture
def load_item(create_course):
    """Return a function that loads one question's YAML, which starts on line 3 of its file."""

    def load(source):
        text = "questions:\n  -\n" + indent(dedent(source).lstrip("\n"), "    ")
        return open_quiz(create_course(text), "q").items[0]

    return load
