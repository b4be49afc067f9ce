"""Reading rosters, and matching submissions to them."""

import pytest

from grader.submissions.models import Submission
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import match_roster
from grader.util.errors import UserError


@pytest.fixture
def parse_roster(tmp_path):
    def parse_content(content):
        (path := tmp_path / "roster.csv").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_roster(path)

    return parse_content


def summarize_students(students):
    return {s.key: (s.name, s.submission and s.submission.key, s.is_on_roster) for s in students}


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë Quill\n8,Ivo Wren\n",
        "\ufeffStudent ID;Full Name\r\n007;Zoë Quill\r\n;\r\n\r\n8;Ivo Wren",
        "sep=\t\nClass list, spring\n\n\tNAME \t ID\n\tZoë  Quill\t 007\n\tIvo Wren\t8.0\n",
        'Last name, First name, ID number\rQuill, Zoë, ="007"\rWren, "Ivo", \'8\r',
        "OrgDefinedId,Last Name,First Name,End\n#007,Quill,Zoë,#\n#8,Wren,Ivo,#\n",
        "id,name\n007,Zoë Quill\nid,name\n8,Ivo Wren\n007,Zoë Quill\n",
    ],
)
def test_roster_formats_give_the_same_entries(parse_roster, text):
    entries = [(entry.name, entry.ids) for entry in parse_roster(text).entries]
    assert entries == [("Zoë Quill", {"id": "007"}), ("Ivo Wren", {"id": "8"})]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("007,Zoë\n", "line 1: has no header"),
        ("", "has no header"),
        ("id,name\n", "no students"),
        ("id,name\n1,Zoë\n".encode("cp1252"), "line 2: is not UTF-8"),
        (b"PK\x03\x04", "is a workbook"),
        ("id,name\n1,Quill, Mara\n", "line 2: has more values"),
        ('id,name\n1,"Mara\n2,Ivo\n', "line 2: is not valid CSV"),
        ("id,name\n1,Mara\n1,Ivo\n", "line 3: the ID 1 is also on line 2"),
        ("id,name\n2.02E+11,Mara\n", "digits are lost"),
    ],
)
def test_invalid_roster_is_rejected_with_the_cause(parse_roster, content, message):
    with pytest.raises(UserError, match=message):
        parse_roster(content)


def test_missing_and_unmatched_submissions_are_both_listed(parse_roster):
    roster = parse_roster(
        "id,name,email\n007,Ann Lee,\n7,Ann Lee,\n42,Ivo Wren,\n9,Odo Peña,\n10,Uma Ash,ua@x.edu\n"
    )
    keys = ("007", "0042", "Pena, Odo", "UA", "stranger", "Ann Lee")
    students = match_roster([Submission(key) for key in keys], roster)
    assert summarize_students(students) == {
        "007": ("Ann Lee", "007", True),
        "7": ("Ann Lee", None, True),
        "0042": ("Ivo Wren", "0042", True),
        "Pena, Odo": ("Odo Peña", "Pena, Odo", True),
        "UA": ("Uma Ash", "UA", True),
        "stranger": ("", "stranger", False),
        "Ann Lee": ("", "Ann Lee", False),
    }
    assert [s.key for s in students if s.attention] == ["Ann Lee", "stranger"]


def test_canvas_id_overrides_other_matches(parse_roster):
    roster = parse_roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,20\n"Quill, Mara",1,2,mq,A,\n"Wren, Ivo",2,1,iw,A,\n'
        '"Student, Test",99,,abc,A,\n'
    )
    submissions = [
        Submission("1", "quillmara", {"canvas": "1"}),
        Submission("3", "wrenivo", {"canvas": "3"}),
    ]
    assert summarize_students(match_roster(submissions, roster)) == {
        "1": ("Quill, Mara", "1", True),
        "2": ("Wren, Ivo", None, True),
        "3": ("wrenivo", "3", False),
    }


def test_internal_id_equal_to_another_student_id_is_not_a_match(parse_roster):
    roster = parse_roster("id,name\n301,Ivo Wren\n555,Mara Quill\n")
    students = match_roster([Submission("301", "Mara Quill", {"brightspace": "301"})], roster)
    assert summarize_students(students) == {
        "301": ("Mara Quill", "301", True),
        "301 (2)": ("Ivo Wren", None, True),
    }


def test_moodle_group_number_does_not_match_a_participant(parse_roster):
    roster = parse_roster(
        "Identifier,Full name,Group\nParticipant 88,Ivo Wren,Team Owl\n"
        "Participant 5,Mara Quill,Team Heron\nParticipant 6,Odo Peña,Team Heron\n"
    )
    assert summarize_students(
        match_roster([Submission("88", "Team Heron", {"moodle": "88"})], roster)
    ) == {
        "5": ("Mara Quill", "88", True),
        "6": ("Odo Peña", "88", True),
        "88": ("Ivo Wren", None, True),
    }


@pytest.mark.parametrize(
    "text",
    [
        "```\nid,name\n7,Ivo Wren\n```\n",
        "```csv\nid,name\n7,Ivo Wren\n```,\n",
        "~~~ text\nid;name\n7;Ivo Wren\n~~~",
        "| id | name |\n|:---|---:|\n| 7 | Ivo Wren |\n",
    ],
)
def test_markdown_syntax_is_not_a_student(parse_roster, text):
    entries = [(entry.name, entry.ids) for entry in parse_roster(text).entries]
    assert entries == [("Ivo Wren", {"id": "7"})]
