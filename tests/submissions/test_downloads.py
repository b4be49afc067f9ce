"""Assigning files to students in each download layout."""

import pytest
from helpers import to_bytes, write_files

from grader.submissions.download import open_download
from grader.util.errors import UserError

OLD_TOTAL = b"def total(xs):\n    return 0\n"
NEW_TOTAL = b"def total(xs):\n    return sum(xs)\n"
LARGEST = b"def largest(xs):\n    return max(xs)\n"
TIMEZONE_SETTING = "timezone: America/New_York\n"


def get_submission_times(download):
    return {s.key: s.submitted_at and s.submitted_at.isoformat() for s in download.submissions}


def test_directories_and_zips_are_keyed_by_name(read_class, make_zip):
    download, results = read_class(
        {
            "007/total.py": NEW_TOTAL,
            "Zoë O'Brien.ZIP": make_zip({"total.py": NEW_TOTAL}),
            "=cmd/total.py": NEW_TOTAL,
            "stray.py": NEW_TOTAL,
            ".DS_Store": "",
        }
    )
    assert {key: result.files for key, result in results.items()} == {
        key: {"total.py": NEW_TOTAL} for key in ("007", "Zoë O'Brien", "=cmd")
    }
    assert {item.path for item in download.ignored} == {"stray.py", ".DS_Store"}
    assert "stray.py" in download.attention[0].text


def test_single_student_directory_is_not_a_wrapper(read_class):
    assert [*read_class({"ada/exercises/total.py": NEW_TOTAL})[1]] == ["ada"]


def test_wrapper_directory_is_not_a_student(read_class):
    files = {"lab-submissions/ada/total.py": NEW_TOTAL, "lab-submissions/bob/total.py": OLD_TOTAL}
    assert [*read_class(files | {"__MACOSX/x": ""})[1]] == ["ada", "bob"]


def test_submission_zip_is_a_download_with_one_student(read_class):
    files = {
        "manifest.json": '{"format": 1, "student": "x"}',
        "total.py": NEW_TOTAL,
        "answers/basics.json": "{}",
    }
    _, results = read_class(files)
    assert [*results] == ["class"]
    assert (results["class"].files, [*results["class"].sheets]) == (
        {"total.py": NEW_TOTAL},
        ["basics"],
    )


def test_dated_zips_are_not_detected_as_canvas(read_class, make_zip):
    archive = make_zip({"total.py": NEW_TOTAL})
    assert len(read_class({"ada_2027_01_lab.zip": archive, "bob_2027_01_lab.zip": archive})[1]) == 2


def test_download_without_submissions_is_rejected(read_class):
    with pytest.raises(UserError, match="holds no submissions"):
        read_class({"ada.py": NEW_TOTAL, "bob.py": NEW_TOTAL})


@pytest.mark.parametrize("wrapper", ["", "submissions (2)/"])
def test_canvas_layout(read_class, make_zip, wrapper):
    files = {
        "quillmara_LATE_4821_993417_total-2.py": NEW_TOTAL,
        "quillmara_LATE_4821_993418_20270001_largest.py": LARGEST,
        "peñaodo_17_993419_17.zip": make_zip({"total.py": NEW_TOTAL}),
        "team_1_5000_993420_total.py": NEW_TOTAL,
        "wrenivo_6000_link.html": "<a>",
        "LATE_anon_Xy7Zq_993421_total.py": NEW_TOTAL,
        "wrenivo_6000_993422_1_assignsubmission_file_notes.txt": "",
        "by email/total.py": NEW_TOTAL,
    }
    download, results = read_class({wrapper + name: content for name, content in files.items()})
    late_by_key = {s.key: s.is_late for s in download.submissions}
    assert download.layout_name == "Canvas"
    assert late_by_key == {"4821": True, "Xy7Zq": True} | dict.fromkeys(
        ("17", "5000", "6000", "by email"), False
    )
    assert results["4821"].files == {"total.py": NEW_TOTAL, "largest.py": LARGEST}
    assert (
        results["17"].files
        == results["5000"].files
        == results["Xy7Zq"].files
        == {"total.py": NEW_TOTAL}
    )
    assert "web address" in results["6000"].problems["total"]
    assert set(get_submission_times(download).values()) == {None}


@pytest.mark.parametrize("separator", ["/", "_/", "_"])
def test_moodle_layout(read_class, separator):
    download, results = read_class(
        {
            f"Mara Quill_5307_assignsubmission_file{separator}total.py": NEW_TOTAL,
            f"Mara Quill_5307_assignsubmission_onlinetext{separator}onlinetext.html": "Sorry",
            f"Mara Quill_5308_assignsubmission_file{separator}total.py": OLD_TOTAL,
            f"Default group_assignsubmission_file{separator}total.py": OLD_TOTAL,
        }
    )
    assert download.layout_name == "Moodle"
    assert {key: result.files["total.py"] for key, result in results.items()} == {
        "5307": NEW_TOTAL,
        "5308": OLD_TOTAL,
        "Default group": OLD_TOTAL,
    }
    assert (download.submissions[0].name, results["5307"].problems) == ("Mara Quill", {})


def test_blackboard_layout_selects_only_the_latest_attempt(read_class):
    first, second = (f"Lab_1_m_quill_attempt_2027-03-{day}-21-07-44" for day in ("02", "15"))
    download, results = read_class(
        {
            f"{first}.txt": "Name: Mara Quill (m_quill)\nAssignment: Lab_1\n",
            f"{first}_total.py": OLD_TOTAL,
            f"{first}_largest.py": LARGEST,
            f"{second}_total.py": NEW_TOTAL,
            "Lab_1_m_quill_attempt_2027-03-20-00-00-00.txt": "Only a comment",
            "Lab_1_m_wren_attempt_2027-03-02-09-00-00_total.py": NEW_TOTAL,
        },
        TIMEZONE_SETTING,
    )
    assert get_submission_times(download) == {
        "m_quill": "2027-03-15T21:07:44-04:00",
        "m_wren": "2027-03-02T09:00:00-05:00",
    }
    assert results["m_quill"].files == {"total.py": NEW_TOTAL}
    assert (download.submissions[0].name, len(results["m_quill"].ignored)) == ("Mara Quill", 4)


@pytest.mark.parametrize("separator", ["/", " - "])
def test_brightspace_layout_parses_an_unpadded_hour(read_class, separator):
    download, results = read_class(
        {
            f"301-77 - Mara Quill - Mar 2, 2027 105 PM{separator}total.py": NEW_TOTAL,
            f"301-77 - Mara Quill - Mar 2, 2027 1230 PM{separator}total.py": OLD_TOTAL,
            f"302-77 - s0042 Ivo Wren - Mar 3, 2027 1205 AM{separator}total.py": NEW_TOTAL,
            "index.html": "",
        },
        TIMEZONE_SETTING,
    )
    assert get_submission_times(download) == {
        "301": "2027-03-02T13:05:00-05:00",
        "302": "2027-03-03T00:05:00-05:00",
    }
    assert results["301"].files == {"total.py": NEW_TOTAL}
    assert download.submissions[1].ids == {"brightspace": "302", "login": "s0042"}
    assert ([item.path for item in download.ignored], download.attention) == (["index.html"], [])


FIRST_ATTEMPT, SECOND_ATTEMPT = (f"301-77 - Mara Quill - Mar 2, 2027 10{n} PM" for n in (5, 6))


@pytest.mark.parametrize("separator", ["/", " - "])
@pytest.mark.parametrize(
    ("earlier_files", "latest_files", "expected_name"),
    [
        ({"largest.py": LARGEST}, {"total.py": NEW_TOTAL}, "largest.py"),
        (
            {"largest.py": LARGEST},
            {"total.py": NEW_TOTAL, "largest.py": "def largest(): ..."},
            "largest",
        ),
        ({"largest.zip": "corrupt"}, {"total.py": NEW_TOTAL}, "largest.zip"),
        ({"basics.json": "{}"}, {"total.py": NEW_TOTAL}, "basics.json"),
        ({"util.py": "x = 1"}, {"total.py": b"import util\n" + NEW_TOTAL}, "util.py"),
        ({"rates.csv": "1"}, {"total.py": b"open('rates.csv')\n" + NEW_TOTAL}, "rates.csv"),
        ({"total.py": OLD_TOTAL, "notes.pdf": ""}, {"total.py": NEW_TOTAL}, None),
    ],
)
def test_file_only_in_an_earlier_attempt_is_listed_for_attention(
    read_class, separator, earlier_files, latest_files, expected_name
):
    attempts = {FIRST_ATTEMPT: earlier_files, SECOND_ATTEMPT: latest_files}
    files = {a + separator + name: attempts[a][name] for a in attempts for name in attempts[a]}
    text = " ".join(item.text for item in read_class(files)[1]["301"].attention)
    assert FIRST_ATTEMPT + separator + expected_name in text if expected_name else not text


@pytest.mark.parametrize("separator", ["/", " - "])
def test_teacher_can_choose_a_file_from_an_earlier_attempt(read_class, separator):
    path = f"{FIRST_ATTEMPT}{separator}largest.py"
    files = {path: LARGEST, f"{SECOND_ATTEMPT}{separator}total.py": NEW_TOTAL}
    result = read_class(files, chosen={"largest": path})[1]["301"]
    assert (result.files, result.attention) == (
        {"total.py": NEW_TOTAL, "largest.py": to_bytes(LARGEST)},
        [],
    )
    assert path not in [item.path for item in result.ignored]


def test_attempts_with_unparsable_dates_get_no_score(read_class):
    _, results = read_class(
        {
            "301-77 - Mara Quill - 2 mrt 2027 1305/total.py": NEW_TOTAL,
            "301-77 - Mara Quill - 3 mrt 2027 1305/largest.py": LARGEST,
        }
    )
    assert results["301"].files == {}
    assert "which is the latest" in results["301"].problems["total"]


def test_gradescope_group_submission_belongs_to_each_member(read_class):
    metadata = """
        ---
        submission_11:
          :submitters:
          - :name: Mara Quill
            :sid: '0042'
            :email: mara@example.edu
          - :name: Ivo Wren
            :sid:
            :email: ivo@example.edu
          :created_at: &1 2027-03-02 21:07:44.123456000 Z
          :history:
          - :created_at: 2027-01-01 00:00:00.000000000 Z
            :submitters:
            - :name: Somebody Else
        submission_12:
          :submitters:
          - :name: Odo Pena
            :sid: 0099
          :created_at: 2027-03-02 08:00:00.000000000 -08:00
    """
    files = {
        "submission_metadata.yml": metadata,
        "submission_11/total.py": NEW_TOTAL,
        "submission_12/total.py": OLD_TOTAL,
    }
    download, results = read_class(
        {f"assignment_5_export/{n}": text for n, text in files.items()}, TIMEZONE_SETTING
    )
    assert get_submission_times(download) == {
        "0042": "2027-03-02T16:07:44-05:00",
        "ivo@example.edu": "2027-03-02T16:07:44-05:00",
        "0099": "2027-03-02T11:00:00-05:00",
    }
    assert [result.files["total.py"] for result in results.values()] == [
        NEW_TOTAL,
        OLD_TOTAL,
        NEW_TOTAL,
    ]


def test_linked_student_directory_is_not_followed(tmp_path, make_course):
    course = make_course()
    directory = write_files(
        tmp_path / "class", {"ada/total.py": NEW_TOTAL, "out/x": "", "old/.grading/x": ""}
    )
    (directory / "bob").symlink_to(directory / "ada")
    with open_download(
        directory, course, course.get_assignment(None), [directory / "out"]
    ) as download:
        _, bob = download.submissions
        result = download.read_files(bob)
    assert (bob.key, result.files, {*result.problems}) == ("bob", {}, {"total", "largest"})


def test_path_traversal_affects_only_its_student(tmp_path, make_course, make_zip):
    course = make_course()
    files = {"ada/total.py": NEW_TOTAL, "bob/../ada/total.py": OLD_TOTAL, "../x.py": ""}
    (path := tmp_path / "class.zip").write_bytes(make_zip(files))
    with open_download(path, course, course.get_assignment(None)) as download:
        ada, bob = map(download.read_files, download.submissions)
    assert (ada.files, ada.problems) == ({"total.py": NEW_TOTAL}, {})
    assert "leads outside" in bob.problems["total"]
    assert [item.path for item in download.ignored] == ["../x.py"]
