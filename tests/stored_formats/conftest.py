import shutil

import pytest
from stored_formats.support import DATA

collect_ignore = ["data"]


@pytest.fixture
def course(tmp_path):
    """A copy of the teacher's course, with its submissions and results."""
    return shutil.copytree(DATA / "course", tmp_path / "course")


@pytest.fixture
def handout(tmp_path):
    """A copy of the handout as released."""
    return shutil.copytree(DATA / "handout", tmp_path / "handout")


@pytest.fixture
def student_directory(handout):
    """The handout, with one student's solutions and saved state."""
    return shutil.copytree(DATA / "student", handout, dirs_exist_ok=True)
