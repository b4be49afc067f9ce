"""`export` applies the same adjustments as `grade`, and the worksheet's statuses."""

from helpers import run_in_process, write_files

SETTINGS = """
    timezone: UTC
    late: {penalty: 10%}
    assignments:
      lab: {exercises: [total], due: 2027-03-02 17:00}
      later: {exercises: [largest]}
"""
FILES = {
    "class/Ada Quill_7_assignsubmission_file/total.py": "def total(xs): return sum(xs)",
    "a.csv": "student,assignment,bonus\n7,lab,1\n",
    "b.csv": "student,assignment,bonus\nAda Quill,lab,-3\nnobody,lab,1\n",
    "worksheet.csv": """
        Identifier,Full name,Grade,Maximum Grade,Last modified (submission)
        Participant 7,Ada Quill,,10.00,"Friday, 5 March 2027, 3:00 PM"
    """,
}


def test_export_from_the_whole_course_applies_every_input(make_course):
    root = write_files(make_course(SETTINGS).root, FILES)
    (root / "quizzes/basics.yaml").unlink()
    grade_arguments = ("grade", "class", "--adjustments", "a.csv", "--adjustments", "b.csv")
    export_arguments = (
        "export",
        "moodle",
        "--assignment",
        "lab",
        "--gradebook",
        "worksheet.csv",
        "--out",
    )
    run_in_process(*grade_arguments, cwd=root)
    assert "this file as --roster" in run_in_process(*export_arguments, "up.csv", cwd=root).stderr

    grade_arguments += ("--roster", "worksheet.csv")
    assert "'nobody' matches no student" in run_in_process(*grade_arguments, cwd=root).stderr
    write_files(root, {"b.csv": "student,assignment,bonus\nAda Quill,lab,-3\n"})
    run_in_process(*grade_arguments, cwd=root)
    assert "is your own file" in run_in_process(*export_arguments, "b.csv", cwd=root).stderr
    run_in_process(*export_arguments, "up.csv", cwd=root)
    assert "Ada Quill,5.00" in (root / "up.csv").read_text("utf-8")

    (root / "b.csv").unlink()
    assert "b.csv: no longer exists" in run_in_process(*export_arguments, "up.csv", cwd=root).stderr
