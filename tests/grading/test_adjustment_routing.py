"""Which adjustments files apply, and which student each row matches."""

import json
from datetime import UTC, datetime

import pytest
from helpers import write_files

from grader.grading.adjustments import read_adjustments
from grader.grading.options import create_grading_options
from grader.lms.gradescope.student_ids import PackagedStudent, build_adjustment_rows
from grader.lms.gradescope.submitters import read_submitters
from grader.submissions.models import Submission
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import Student, match_roster
from grader.util.errors import InternalError, UserError

STUDENTS = [
    Student("102", "Ada Quill", {"id": "101", "moodle": "102", "email": "ada@example.edu"}),
    Student("103", "Ben Wren", {"id": "00102", "moodle": "103", "email": "ben@example.edu"}),
]
ROSTER = "id,username,name,email\n900,aq1,Ada Quill,ada@example.edu\nB7,bw2,Ben Wren,\n"


def get_overrides(course, paths=None, students=STUDENTS):
    adjustments_by_key = read_adjustments(
        course, course.get_assignment(None), paths
    ).assign_to_students(students)
    return {key: item.overrides[""] for key, item in adjustments_by_key.items() if item.overrides}


@pytest.mark.parametrize(
    ("cells", "key"),
    [
        ("id:102,,", "103"),
        ("Moodle: 102,,", "102"),
        ("101,ada@example.edu,Addy", "102"),
        ('103,,"Wren, Ben"', "103"),
        (",BEN@example.edu,", "103"),
    ],
)
def test_row_applies_to_the_identified_student(make_course, cells, key):
    course = make_course("", f"student,email,name,override\n{cells},2\n")
    assert get_overrides(course) == {key: 2}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("102,,", r"Ada Quill \(moodle:102\) or Ben Wren \(id:00102\)"),
        ("101,ben@example.edu,", "also names 'ben@example.edu'"),
        ("101,,Ben Wren", "also names 'Ben Wren'"),
        ("103,,Cy Fennel", "also names 'Cy Fennel'"),
    ],
)
def test_ambiguous_row_is_rejected(make_course, cells, message):
    with pytest.raises(UserError, match=message):
        get_overrides(make_course("", f"student,email,name,override\n{cells},2\n"))


def test_group_member_row_applies_only_to_that_member(make_course):
    course = make_course("", "student,override\n88,2\n")
    write_files(course.root, {"list.csv": "id,name,group\n87,Ada Quill,Heron\n88,Ben Wren,Heron\n"})
    roster = read_roster(course.root / "list.csv")
    students = match_roster([Submission("88", "Heron", {"moodle": "88"})], roster)
    assert [student.name for student in students] == ["Ada Quill", "Ben Wren"]
    assert get_overrides(course, students=students) == {students[1].key: 2}


@pytest.mark.parametrize("directory", [".", "results"])
@pytest.mark.parametrize("name", ["Adjustments.CSV", "adjustments.csv.txt", "adjustment.csv"])
def test_default_file_is_found_under_each_name_variant(make_course, directory, name):
    course = make_course()
    write_files(course.root / directory, {name: "id,override\n101,2\n", f"~${name}": "lock"})
    options = create_grading_options(course, None, course.root / "class", None, None, ())
    assert get_overrides(course, options.adjustment_paths) == {"102": 2}
    assert not options.unused_adjustment_paths
    assert build_adjustment_rows(course, options.assignment)[0][1:] == [["id:101", "2"]]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["adjustments.csv", "adjustments.xlsx"], "one of 2 .*adjustments.xlsx"),
        (["adjustments (1).csv"], "may be a copy"),
        (["Adjustments - Sheet1.csv"], "may be a copy"),
    ],
)
def test_ambiguous_default_file_is_rejected(make_course, names, message):
    course = make_course()
    write_files(course.root, dict.fromkeys(names, "id,override\n101,2\n"))
    with pytest.raises(UserError, match=message):
        get_overrides(course)


def test_unused_files_are_listed(make_course):
    course = make_course("", "")
    write_files(course.root, {"lab1-adjustments.csv": "", "lab2-adjustments.csv": ""})
    named_paths = [course.root / "lab1-adjustments.csv"]
    options = create_grading_options(course, None, course.root / "class", None, None, named_paths)
    unused_names = [path.name for path in options.unused_adjustment_paths]
    assert unused_names == ["adjustments.csv", "lab2-adjustments.csv"]


def test_each_named_file_is_applied_once(make_course):
    course = make_course()
    files = {"a.csv": "id,override,bonus\n101,2,1\n", "b.csv": "override;student\n3;103\n"}
    write_files(course.root, files)
    paths = [course.root / name for name in ("a.csv", "b.csv", "a.csv")]
    assert get_overrides(course, paths) == {"102": 2, "103": 3}


@pytest.mark.parametrize(("cells", "verb"), [("3,", "contradicts"), (",1", "repeats")])
def test_conflict_error_names_both_files(make_course, cells, verb):
    course, header = make_course(), "student,override,bonus\n"
    write_files(course.root, {"a.csv": f"{header}101,2,1", "b.csv": f"{header}Ada Quill,{cells}"})
    with pytest.raises(UserError, match=rf"b.csv, line 2: this {verb} .*line 2 of .*a.csv"):
        get_overrides(course, [course.root / "a.csv", course.root / "b.csv"])


def test_extension_without_due_date_produces_a_warning(make_course):
    course = make_course("", "student,extension\n101,2 days\n")
    adjustments = read_adjustments(course, course.get_assignment(None))
    adjustments.assign_to_students(STUDENTS)
    assert "no 'due'" in adjustments.attention[0].text


def test_package_identifies_students_by_email_or_sid(make_course):
    course = make_course("", "student,bonus\nAQ1,1\nBen Wren,2\n")
    write_files(course.root, {"roster.csv": ROSTER})
    assert build_adjustment_rows(course, course.get_assignment(None)) == (
        [["student", "bonus"], ["ada@example.edu", "1"], ["id:B7", "2"]],
        [PackagedStudent("900", "ada@example.edu")],
    )


@pytest.mark.parametrize(
    ("rows", "message"), [("901,1", "no student on the roster"), ("aq1,1\n900,2", "contradicts")]
)
def test_package_rejects_unmatched_or_conflicting_rows(make_course, rows, message):
    course = make_course("", f"student,override\n{rows}\n")
    write_files(course.root, {"roster.csv": ROSTER})
    with pytest.raises(UserError, match=message):
        build_adjustment_rows(course, course.get_assignment(None))


@pytest.fixture
def read_submitter(make_course):
    def read(user, rows="", general_due=None):
        course = make_course("timezone: UTC\ndue: 2027-03-10 17:00", f"student,bonus\n{rows}")
        metadata = {"assignment": {"due_date": general_due}, "users": [user]}
        write_files(course.root, {"metadata.json": json.dumps(metadata)})
        roster = [
            PackagedStudent("900", "ada@example.edu"),
            PackagedStudent("901", "ben@example.edu"),
        ]
        assignment = course.get_assignment(None)
        adjustments = read_adjustments(course, assignment)
        path = course.root / "metadata.json"
        return read_submitters(path, assignment.policy, adjustments, roster)[0]

    return read


@pytest.mark.parametrize(
    ("user", "bonus"),
    [
        ({"email": "ADA@example.edu"}, 1),
        ({"email": "alias@example.edu", "sid": 900}, 1),
        ({"email": "ada@elsewhere.example", "sid": "902"}, 0),
    ],
)
def test_submitter_is_matched_by_email_or_sid(read_submitter, user, bonus):
    assert read_submitter(user, "ada@example.edu,1")[1].bonus == bonus


@pytest.mark.parametrize(
    ("user", "message"),
    [
        ({"email": "ben@example.edu", "sid": "900"}, "which the roster gives to ada"),
        ({"email": "cy@example.edu"}, "no student ID for cy"),
    ],
)
def test_unidentified_submitter_raises_an_error(read_submitter, user, message):
    with pytest.raises(InternalError, match=message):
        read_submitter(user, "id:900,1")


@pytest.mark.parametrize(
    ("general_day", "own_day", "expected_day"),
    [(10, 12, 12), (12, 12, None), (5, 7, None), (10, 8, 8)],
)
def test_only_an_individual_due_date_applies(read_submitter, general_day, own_day, expected_day):
    user = {"sid": "900", "assignment": {"due_date": f"2027-03-{own_day:02}T09:00:00-08:00"}}
    student, adjustment = read_submitter(user, general_due=f"2027-03-{general_day:02}T17:00:00Z")
    expected = expected_day and datetime(2027, 3, expected_day, 17, tzinfo=UTC)
    assert (student.lms_status.due or adjustment.extension) == expected
