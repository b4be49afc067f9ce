"""Slip days: their spending within one assignment, and across the term."""

import pytest
from grading.term_sample import get_scores

from grader.util.errors import UserError


def get_slip_state(record):
    return record.score, record.slip_days_spent, record.slip_days_left


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", [(10, 0, 2), (10, 1, 1), (10, 2, 0), (8, 2, 0)]),
        ("late: {grace: 3 hours}", [(10, 0, 2), (10, 0, 2), (10, 2, 0), (8, 2, 0)]),
        ("late: {per: hour, penalty: 1%}", [(10, 0, 2), (10, 1, 1), (10, 2, 0), (7, 2, 0)]),
        ("slip_days: 1", [(10, 0, 2), (10, 1, 1), (9, 1, 1), (7, 1, 1)]),
        ("late: none", [(10, 0, 2)] * 4),
    ],
)
def test_slip_days_are_spent_before_any_penalty(term, settings, expected):
    term.configure("slip_days: 2", hw1=settings)
    for key, days_late in zip("abcd", (0, 0.1, 2, 3.25), strict=True):
        term.submit(key, "hw1", 10, days_late)
    assert [*map(get_slip_state, term.grade("hw1").values())] == expected


@pytest.mark.parametrize("order", ["123", "321", "231"])
def test_marks_do_not_depend_on_the_order_of_grading(term, order):
    term.configure("slip_days: 3")
    for name in ("hw1", "hw2", "hw3"):
        term.submit("ada", name, 10, days_late=2)
    term.submit("bob", "hw3", 10, days_late=3)
    expected = {"hw1": (10, 2, 1), "hw2": (9, 1, 0), "hw3": (8, 0, 0)}
    for count, number in enumerate(order, 1):
        term.grade(f"hw{number}")
        for name in (f"hw{n}" for n in order[:count]):
            assert term.read_saved(name)["ada"].score in (None, expected[name][0])
    assert {name: get_slip_state(term.read_saved(name)["ada"]) for name in expected} == expected
    assert get_slip_state(term.read_saved("hw3")["bob"]) == (10, 3, 0)


def test_only_late_work_waits_for_an_earlier_assignment(term):
    term.configure("slip_days: 1")
    term.submit("ada", "hw2", 10, days_late=1)
    term.submit("bob", "hw2", 10)
    records = term.grade("hw2")
    assert get_scores(records) == {"ada": None, "bob": 10}
    assert "spent on hw1" in records["ada"].attention[0].text
    term.configure("slip_days: 1", hw1="slip_days: 0")
    assert get_scores(term.load_exportable("hw2")) == {"ada": 10, "bob": 10}


def test_changes_to_an_earlier_assignment_reach_a_later_export(term):
    term.configure("slip_days: 1")
    term.submit("ada", "hw1", 10, days_late=1)
    term.submit("ada", "hw2", 10, days_late=1)
    term.grade("hw1")
    assert term.grade("hw2")["ada"].score == 9
    for row in ("hw1,1 day,,", "hw1,,yes,", ",,,1"):
        term.write(
            {"adjustments.csv": f"student,assignment,extension,excused,slip days\nada,{row}"}
        )
        assert term.load_exportable("hw2")["ada"].score == 10
    assert "1 slip day spent" in (term.root / "results/hw2/feedback/ada.md").read_text()
    term.submit("ada", "hw1", 10, days_late=2)  # It has not been graded.
    assert term.load_exportable("hw2")["ada"].score is None


def test_results_that_cannot_be_rescored_are_stale(term):
    term.submit("ada", "hw1", 10, days_late=1)
    term.grade("hw1")
    (term.root / "results/hw1/.grading/attempts.json").unlink()
    assert term.load_exportable("hw1")["ada"].score == 9
    term.configure("slip_days: 1")
    with pytest.raises(UserError, match="without the download"):
        term.load_exportable("hw1")


def test_spending_follows_a_student_whose_moodle_number_changes(term):
    term.configure("slip_days: 1")
    header = "student,assignment,handed_in\n"
    term.write(
        {
            "one/Ada Quill_11_assignsubmission_file/ex1.py": "score = 10",
            "two/Ada Quill_12_assignsubmission_file/ex2.py": "score = 10",
            "two/Bo Thistle_11_assignsubmission_file/ex2.py": "score = 10",
            "adjustments.csv": f"{header}Ada Quill,hw1,2027-02-08 12:00\n"
            "Ada Quill,hw2,2027-02-15 12:00\nBo Thistle,hw2,2027-02-15 12:00\n",
        }
    )
    term.grade("hw1", "one")
    assert get_scores(term.grade("hw2", "two")) == {"12": 9, "11": 10}


def test_unknown_lateness_leaves_the_later_balance_unknown(term):
    term.configure("slip_days: 1")
    term.write({"one/quillada_LATE_4821_993417_ex1.py": "score = 10"})
    term.submit("4821", "hw2", 10, days_late=1, owner={"ids": {"canvas": "4821"}})
    term.grade("hw1", "one")
    assert get_slip_state(term.grade("hw2")["4821"]) == (None, None, None)


@pytest.mark.parametrize("cell", ["-1", "1.5 days"])
def test_invalid_grant_names_its_line(term, cell):
    term.write({"adjustments.csv": f"student,slip_days\nada,{cell}\n"})
    with pytest.raises(UserError, match="line 2: 'slip_days' must be a whole number"):
        term.grade("hw1")
