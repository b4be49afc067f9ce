"""`grader submit`: the read_zip of the zip, its path and the warnings."""

import json
import zipfile

import pytest
from helpers import write_files

from grader.handout.record import RECORD_FILENAME, HandoutRecord, compute_digest

RELEASED_FILES = {
    "exercises/sums.py": b"def total(numbers):\n    return 0\n",
    "exercises/means.py": b"def mean(n):\n    pass\ndef mode(n):\n    pass\n",
    "exercises/tools.py": b"SIZE = 1\n",
}


@pytest.fixture
def handout(tmp_path):
    record = HandoutRecord(
        digests={name: compute_digest(content) for name, content in RELEASED_FILES.items()}
    )
    settings = {
        "course.yaml": "title: Sums\nassignments:\n  two: {exercises: [means]}\n",
        "exercises/about/sums.yaml": "points: 1",
        "exercises/about/means.yaml": "points: 1",
        RECORD_FILENAME: record.encode_json(),
    }
    return write_files(tmp_path / "handout", RELEASED_FILES | settings)


def read_zip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_zip_contains_solutions_and_their_dependencies(handout, invoke_grader):
    student_files = {
        "exercises/means.py": "import sums\ndef mean(n):\n    return 1\ndef mode(n):\n    pass\n",
        "exercises/mine.py": "TABLE = open('table.csv')\n",
        "exercises/table.csv": "1",
        "exercises/diary.txt": "private",
    }
    result = invoke_grader(
        "submit", "--student", "007", "--assignment", "two", cwd=write_files(handout, student_files)
    )
    assert result.exit_code == 0
    zipped_files = read_zip(handout / "007.zip")
    expected_names = ["means.py", "mine.py", "sums.py", "table.csv"]
    assert json.loads(zipped_files.pop("manifest.json")) == {
        "format": 1,
        "student": "007",
        "course": "Sums",
        "assignment": "two",
        "files": expected_names,
    }
    assert zipped_files == {
        name: (handout / "exercises" / name).read_bytes() for name in expected_names
    }
    assert all(f"  {name}\n" in result.output for name in expected_names)
    assert "means.py still has the stub of mode." in result.output


def test_zip_contains_imported_package_and_nested_data_file(handout, invoke_grader):
    required_files = {
        "means.py": "from utils.maths import mean  # in python\n",
        "utils/maths.py": "open('data/table.csv')\n",
        "data/table.csv": "1",
    }
    write_files(handout / "exercises", required_files | {"venv/bin/python": "", "old/means.py": ""})
    invoke_grader("submit", "--student", "7", "--assignment", "two", cwd=handout)
    assert {*read_zip(handout / "7.zip")} == {"manifest.json", *required_files}


def test_unmodified_and_unparsable_files_are_included_with_warnings(handout, invoke_grader):
    resaved = b"\xef\xbb\xbf" + RELEASED_FILES["exercises/sums.py"].replace(b"\n", b"\r\n")
    write_files(handout, {"exercises/sums.py": resaved, "exercises/means.py": "x = 1\ndef mean(:"})
    result = invoke_grader("submit", "--student", "ada", cwd=handout)
    assert result.exit_code == 0
    assert "sums.py is still the untouched stub" in result.output
    assert "means.py, line 2, does not parse" in result.output
    assert {*read_zip(handout / "ada.zip")} == {"manifest.json", "means.py", "sums.py"}


def test_missing_solution_is_only_a_warning(handout, invoke_grader):
    (handout / "exercises/means.py").unlink()
    result = invoke_grader("submit", "--student", "ada", cwd=handout)
    assert result.exit_code == 0
    assert "exercises/means.py is missing" in result.output


def test_unused_broken_link_is_ignored(handout, invoke_grader):
    (handout / "exercises/old copy.py").symlink_to("deleted.py")
    assert invoke_grader("submit", "--student", "ada", cwd=handout).exit_code == 0
    assert {*read_zip(handout / "ada.zip")} == {"manifest.json", "means.py", "sums.py"}


def test_student_id_is_not_interpreted_as_a_path(handout, invoke_grader):
    assert invoke_grader("submit", "--student", "../a/b", cwd=handout).exit_code == 0
    [zip_path] = handout.parent.rglob("*.zip")
    assert zip_path.parent == handout
    assert json.loads(read_zip(zip_path)["manifest.json"])["student"] == "../a/b"
    assert invoke_grader("submit", "--student", " ", cwd=handout).exit_code == 2


def test_only_an_earlier_submission_is_overwritten(handout, invoke_grader):
    for output_path, exit_code in [("new/a.zip", 0), ("new/a.zip", 0), ("exercises/sums.py", 2)]:
        result = invoke_grader("submit", "--student", "a", "--out", output_path, cwd=handout)
        assert result.exit_code == exit_code
    assert (handout / "exercises/sums.py").read_bytes() == RELEASED_FILES["exercises/sums.py"]
