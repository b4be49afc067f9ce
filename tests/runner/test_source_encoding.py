"""A solution in an encoding that Python cannot read gets a message that names the encoding."""

import json

import pytest
from helpers import create_exercise_files, run_in_process, write_files

from grader.util.source import parse_source

SOLUTION = "def double(x):\n    return 2 * x\n"
SUITE = "from double import double\ndef test_three():\n    assert double(3) == 6\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_parse_names_the_encoding(encoding):
    with pytest.raises(SyntaxError, match=encoding[:6].upper()):
        parse_source(SOLUTION.encode(encoding))


def test_grade_and_check_name_the_encoding(tmp_path):
    files = create_exercise_files("double", SOLUTION, SUITE, "def double(x):\n    pass\n")
    write_files(tmp_path, files | {"class/ada/double.py": SOLUTION.encode("utf-16")})
    run_in_process("grade", "class", cwd=tmp_path)
    assert "encoded as UTF-16" in (tmp_path / "results/feedback/ada.md").read_text("utf-8")
    record = json.loads((tmp_path / "results/results.json").read_bytes())["students"]["ada"]
    assert "UTF-16" in record["attention"][0]["text"]
    write_files(tmp_path, {"exercises/double.py": SOLUTION.encode("utf-16")})
    assert "UTF-16" in run_in_process("check", "double", cwd=tmp_path).stdout
