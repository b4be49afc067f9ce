"""Loading course settings: valid files are read verbatim, and errors name the file and line."""

import pytest
from helpers import create_exercise_files, write_files

from grader.course.model import find_course, load_course
from grader.course.yaml_file import read_yaml
from grader.util.errors import UserError

ALIAS_BOMB = "a0: &a0 [x, x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 25)
)


def load_course_with(root, settings):
    files = create_exercise_files("sums", "", "") | {"solutions/sums/exercise.yaml": settings}
    return load_course(write_files(root, files))


def test_scalars_remain_strings(tmp_path):
    write_files(tmp_path, {"a.yaml": "[no, 50:50, 010, 0.50, ~]"})
    assert read_yaml(tmp_path / "a.yaml").get_texts() == ("no", "50:50", "010", "0.50", "~")


def test_settings_accept_bom_crlf_and_alternative_spellings(tmp_path):
    settings = (
        "\ufeff---\r\nPoints: 2.5\r\n\r\nhints: Look again\r\nforbid:\r\n  calls: sorted(), .sort"
    )
    exercise = load_course_with(tmp_path, settings).get_exercise("exercises/sums.py")
    assert (exercise.points, exercise.hints) == (2.5, ("Look again",))
    assert exercise.forbidden_calls == ("sorted", "sort")


@pytest.mark.parametrize(
    ("settings", "expected_message"),
    [
        ("title: A\npoint: 5", "line 2: unknown key 'point'. Did you mean 'points'?"),
        ("points: 1\npoints: 2", "line 2: 'points' is given twice"),
        ("points: ten", "line 1: expected a number"),
        ("points: .nan", "line 1: expected a number"),
        ("points: -1", "line 1: -1 is too small"),
        ("title: A\n\tpoints: 1", "line 2: not valid YAML"),
        ("title: {{ x }}", "must be in quotes"),
        ("title: caf\xe9".encode("latin-1"), "UTF-8"),
        ("hints: &a [*a]", "names nothing above"),
        pytest.param("[" * 40 + "]" * 40, "levels deep", id="deep"),
        pytest.param("[" * 100_000, "line 1", id="very deep"),
        pytest.param(ALIAS_BOMB, "aliases repeat", id="aliases"),
        pytest.param(b"#" * 9_000_000, "larger than 8 MB", id="large"),
    ],
)
def test_invalid_settings_are_rejected(tmp_path, settings, expected_message):
    with pytest.raises(UserError, match=r"exercise\.yaml") as error:
        load_course_with(tmp_path, settings)
    assert expected_message in str(error.value)


def test_course_is_found_from_a_subdirectory(tmp_path, monkeypatch):
    load_course_with(tmp_path, "")
    monkeypatch.chdir(tmp_path / "solutions" / "sums")
    assert find_course().root == tmp_path


def test_suite_without_a_stub_is_rejected(tmp_path):
    load_course_with(tmp_path, "")
    (tmp_path / "exercises" / "sums.py").unlink()
    with pytest.raises(UserError, match="is missing, but solutions/sums tests it"):
        load_course(tmp_path)
