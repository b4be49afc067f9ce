"""Selecting solutions, support files and solution sheets from one submission."""

import json
import os
import stat
import zipfile

import pytest
from helpers import grade_class, write_files

from grader.submissions import limits
from grader.submissions.download import read_student_directory

TOTAL = b"def total(xs):\n    return sum(xs)\n"
WRONG_TOTAL = b"def total(xs):\n    return 0\n"
LARGEST = b"def largest(xs):\n    return max(xs)\n"
STUB = b'def total(xs):\n    """Do it."""\n    raise NotImplementedError\n'


@pytest.fixture
def read_files(read_class):
    def read_student(files, **options):
        return read_class(
            {f"ada/{name}": text for name, text in files.items()} | {"bob/x.txt": ""}, **options
        )[1]["ada"]

    return read_student


def make_notebook(*cells):
    code_cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Lab"}, *code_cells]})


def get_attention_kinds(selection):
    return [item.kind for item in selection.attention]


@pytest.mark.parametrize(
    "name",
    [
        "Total (1).py",
        "total-2.py",
        "total.py.txt",
        "total.py.py",
        "TOTAL.PY",
        "total (2) - Copy.py",
        "Copy of total.py",
        "total-3f2b8c1e-aaaa-bbbb-cccc-0123456789ab.py",
        "ada_total_final.py",
        "totl.py",
        "total.txt",
        "homework.py",
    ],
)
def test_misnamed_solution_is_selected_with_a_note(read_files, name):
    selection = read_files({f"week 1/{name}": TOTAL})
    assert selection.files == {"total.py": TOTAL}
    assert selection.notes == [f"ada/week 1/{name} was taken for total.py."]


def test_every_file_of_a_submitted_handout_is_selected_or_ignored(read_files):
    files = {
        "lab/course.yaml": "",
        "lab/exercises/total.py": TOTAL,
        "lab/exercises/conftest.py": "",
        "lab/exercises/pictures/total.py": WRONG_TOTAL,
        "lab/exercises/checks/test_total.py": WRONG_TOTAL,
        "lab/solutions/largest/largest.py": LARGEST,
        "lab/solutions/largest/test_largest.py": "",
        "lab/grader/total.py": WRONG_TOTAL,
        "lab/env/pyvenv.cfg": "",
        "lab/env/lib/total.py": WRONG_TOTAL,
        "lab/.ipynb_checkpoints/total.py": WRONG_TOTAL,
        "__MACOSX/lab/._total.py": b"\0",
        "fresh/total.py": STUB.replace(b"\n", b"\r\n"),
        "older/total.py": "def total(xs):\n    pass\n",
    }
    selection = read_files(files)
    assert (selection.files, selection.problems, selection.attention) == (
        {"total.py": TOTAL},
        {},
        [],
    )
    listed_paths = [*selection.source_paths.values(), *(item.path for item in selection.ignored)]
    for name in files:
        matching_paths = [
            path
            for path in listed_paths
            if path == f"ada/{name}" or (path[-1] == "/" and f"ada/{name}".startswith(path))
        ]
        assert len(matching_paths) == 1, name


def test_virtual_environment_root_may_contain_solutions(read_files):
    assert read_files({"pyvenv.cfg": "", "lib/total.py": WRONG_TOTAL, "total.py": TOTAL}).files == {
        "total.py": TOTAL
    }


def test_renamed_solution_is_preferred_to_an_unmodified_stub(read_files):
    assert read_files({"total.py": STUB, "my_work.py": TOTAL + LARGEST}).files == {
        "total.py": TOTAL + LARGEST,
        "largest.py": TOTAL + LARGEST,
    }


def test_equivalent_copies_are_not_ambiguous(read_files):
    copy = b"\xef\xbb\xbf# again\r\n" + TOTAL.replace(b"\n", b"\r\n")
    selection = read_files(
        {"total.py": TOTAL, "total (1).py": copy, "total.ipynb": make_notebook(TOTAL.decode())}
    )
    assert (selection.files, selection.attention) == ({"total.py": TOTAL}, [])


@pytest.mark.parametrize(
    "names", [("total.py", "total (1).py"), ("a/total.py", "b/total.py"), ("a.py", "b.py")]
)
def test_ambiguous_solution_and_its_importers_get_no_score(read_files, names):
    selection = read_files(
        {names[0]: TOTAL, names[1]: WRONG_TOTAL, "largest.py": b"import total\n" + LARGEST}
    )
    assert selection.files == {}
    assert all(name in selection.problems["total"] for name in names)
    assert "imports total.py" in selection.problems["largest"]
    assert "ambiguous" in get_attention_kinds(selection)


def test_chosen_path_resolves_an_ambiguity(read_files):
    selection = read_files(
        {"total.py": WRONG_TOTAL, "total (1).py": TOTAL}, chosen={"total": "total (1).py"}
    )
    assert (selection.files, selection.problems) == ({"total.py": TOTAL}, {})


def test_exact_name_is_preferred_and_the_similar_file_is_reported(read_files):
    selection = read_files({"total.py": TOTAL, "total_old.py": WRONG_TOTAL, "largest.py": LARGEST})
    assert selection.files["total.py"] == TOTAL
    assert get_attention_kinds(selection) == ["check"]
    assert "total_old.py" in selection.attention[0].text


def test_support_files_are_selected_but_not_tests_or_configuration(read_files):
    selection = read_files(
        {
            "x/total.py": b"import os, tools as t, conftest\nopen('data/w.csv'), open('k.txt')\n"
            + TOTAL,
            "x/tools-1.py": "from deeper import f  # important: unused\n",
            "x/deeper.py": "",
            "x/unused.py": "",
            "x/data/w.csv": "1",
            "x/k-2.txt": "2",
            "x/essay.pdf": "",
            "x/conftest.py": "",
            "x/test_total.py": TOTAL,
            "x/pytest.ini": "",
        }
    )
    assert {*selection.files} == {"total.py", "tools.py", "deeper.py", "data/w.csv", "k.txt"}


def test_package_is_selected_whole_without_shadowing_the_standard_library(read_files):
    expected_files = {
        "total.py": "from utils.utils import total\n",
        "tools.py": "",
        "utils/__init__.py": "",
        "utils/utils.py": "import random, tools\nopen('utils/w.csv')\n",
        "utils/random.py": "",
        "utils/deep/er.py": "",
        "utils/w.csv": "1",
    }
    unused_files = {"utils/test_utils.py": "", "other/x.py": ""}
    selection = read_files(
        {f"lab/{name}": text for name, text in (expected_files | unused_files).items()}
    )
    assert selection.files == {name: text.encode() for name, text in expected_files.items()}


def test_engine_files_in_a_handout_are_not_selected(read_files, make_zip):
    solution = "from utils.sums import total\n"
    selection = read_files(
        {
            "h/course.yaml": "",
            "h/engine/grader/sums.py": LARGEST,
            "h/exercises/total.py": solution,
            "h/exercises/utils/sums.py": TOTAL,
            "h/a.zip": make_zip({"total.py": solution}),
        }
    )
    assert {*selection.files} == {"total.py", "utils/sums.py"}


@pytest.mark.parametrize(
    ("link", "withheld_exercises"),
    [("total.py", {"total"}), ("notes.pdf", set()), ("work", {"total", "largest"})],
)
def test_link_withholds_only_the_exercises_that_it_may_contain(
    read_files, make_zip, link, withheld_exercises
):
    selection = read_files({"a.zip": make_zip({make_link_member(link): "elsewhere"})})
    assert {*selection.problems} == withheld_exercises


def test_nested_submission_zip_gives_solutions_and_answer_sheets(read_files, make_zip):
    manifest = json.dumps({"format": 1, "student": "bob", "files": []})
    inner = make_zip({"manifest.json": manifest, "total.py": TOTAL, "answers/basics.json": "{}"})
    selection = read_files({"outer.zip": make_zip({"x\\inner.zip": inner})})
    assert (selection.files, selection.sheets) == ({"total.py": TOTAL}, {"basics": b"{}"})


def make_link_member(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def make_bzip2_member(name):
    info = zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_BZIP2
    return info


@pytest.mark.parametrize(
    ("make_archive", "expected_message"),
    [
        (lambda make_zip: make_zip({"total.py": TOTAL})[:-30], "is corrupt"),
        (lambda make_zip: b"", "is corrupt"),
        (
            lambda make_zip: b".pz".join(make_zip({"total.py": TOTAL}).rsplit(b".py", 1)),
            "is corrupt",
        ),
        (
            lambda make_zip: make_zip({zipfile.ZipInfo("total.py"): TOTAL}).replace(b"sum", b"max"),
            "is corrupt",
        ),
        (lambda make_zip: make_zip({"../total.py": TOTAL}), "leads outside"),
        (lambda make_zip: make_zip({"total.py": TOTAL, "/tmp/x": ""}), "leads outside"),
        (
            lambda make_zip: make_zip(
                {make_link_member("total.py"): "../../solutions/total/total.py"}
            ),
            "a link",
        ),
        (lambda make_zip: make_zip({make_bzip2_member("total.py"): TOTAL}), "unusual method"),
        (
            lambda make_zip: make_zip({"total.py": b"#" * 1_000_001}),
            "larger than the limit of 1 MB",
        ),
        (lambda make_zip: make_zip({"a/" * 40 + "total.py": TOTAL}), "directories deep"),
        (
            lambda make_zip: make_zip(
                {"a.zip": make_zip({"b.zip": make_zip({"c.zip": make_zip({})})})}
            ),
            "too many",
        ),
        (lambda make_zip: make_zip({f"{n}.txt": "" for n in range(5001)}), "more than 5,000 files"),
        (lambda make_zip: make_zip({"work.rar": "Rar!"}), "not a zip"),
        (lambda make_zip: make_zip({"total.ipynb": "{"}), "not a Jupyter notebook"),
        (
            lambda make_zip: make_zip(
                {"total.py": TOTAL, "manifest.json": '{"format": 2, "student": "a"}'}
            ),
            "newer Levelcheck",
        ),
    ],
)
def test_invalid_archive_withholds_only_that_students_scores(
    read_class, make_zip, make_archive, expected_message
):
    _, selections = read_class({"ada.zip": make_archive(make_zip), "bob/total.py": TOTAL})
    assert expected_message in selections["ada"].problems["total"]
    assert (selections["ada"].files, get_attention_kinds(selections["ada"])) == ({}, ["unreadable"])
    assert (selections["bob"].files, selections["bob"].problems) == ({"total.py": TOTAL}, {})


@pytest.mark.parametrize(
    ("limit_name", "expected_message"),
    [("MAX_ARCHIVE_BYTES", "unpacks to"), ("MAX_ZIP_INDEX_BYTES", "too many files")],
)
def test_archive_limits_apply_before_decompression(
    read_files, make_zip, monkeypatch, limit_name, expected_message
):
    monkeypatch.setattr(limits, limit_name, 4_000)
    files = {"total.py": TOTAL, "zeros": bytes(5_000)}
    if limit_name == "MAX_ZIP_INDEX_BYTES":
        files |= {f"{n}.txt": "" for n in range(100)}
    assert expected_message in read_files({"a.zip": make_zip(files)}).problems["total"]


def test_links_and_fifos_are_never_opened(tmp_path, make_course):
    course = make_course()
    directory = write_files(tmp_path / "ada", {"env/pyvenv.cfg": "", "env/bin/x": ""})
    (directory / "env/bin/python").symlink_to("/usr/bin/python3")
    (directory / "total.py").symlink_to(course.exercises["total"].reference_path)
    (directory / "more").symlink_to(course.root / "solutions")
    os.mkfifo(directory / "largest.py")
    selection = read_student_directory(directory, course, course.get_assignment(None))
    assert (selection.files, {*selection.problems}) == ({}, {"total", "largest"})
    assert {item.text.split()[0] for item in selection.attention} == {
        "largest.py",
        "more",
        "total.py",
    }
    assert "total.py is a link" in selection.problems["total"]


def test_notebook_and_misnamed_solutions_get_full_scores(tmp_path, make_course):
    course = make_course()
    cells = (
        "%matplotlib inline\n!pip install x\nimport matplotlib.pyplot as plt\nimport math",
        "from google.colab import drive\ndrive.mount('/content')",
        "%%bash\nrm -rf x",
        "%%time\ndef total(xs):\n    return (sum(xs)\n% 1000)",
        "total?\nfiles = !ls\n%time print(total([1]))",
        "print(total([1]",
        "import pandas\ndef largest(xs):\n    return math.floor(max(xs))\nplt.plot(input())",
    )
    students = {
        "notebook": {"Lab 1.ipynb": make_notebook(*cells)},
        "windows": {
            "Total.py.txt": b"\xef\xbb\xbf" + TOTAL.replace(b"\n", b"\r\n") + b"total(input())",
            "largest.py": "from tools import top as largest\n",
            "tools.py": "top = max\n",
        },
    }
    selections = {
        key: read_student_directory(
            write_files(tmp_path / key, files), course, course.get_assignment(None)
        )
        for key, files in students.items()
    }
    results = grade_class(
        course.root, {key: selection.files for key, selection in selections.items()}
    )
    assert [result.score for key in students for result in results[key].values()] == [10] * 4
    assert (
        "Lab 1.ipynb, cell 7, line 1: this cell has a syntax error"
        in (results["notebook"]["total"].notes[0])
    )


def test_relative_import_does_not_match_a_file_outside_its_package(read_files):
    files = {
        "total.py": "import first, second\n",
        "first/__init__.py": "from .core import x\n",
        "first/core.py": "x = 1\n",
        "second/core.py": "x = 2\n",
    }
    selection = read_files(files)
    assert ({*selection.files}, selection.problems) == ({*files}, {})
