import io
import json
import zipfile

import pytest
from helpers import write_files

SETTINGS = "assignments: {lab: {exercises: [total]}}"


@pytest.fixture
def export_feedback(make_course, invoke_grader, tmp_path):
    """Return a function that grades a download and returns the zip's members and the output."""

    def export_feedback(files, adjustments=None, roster=None):
        root = make_course(SETTINGS, adjustments).root
        download = write_files(tmp_path / "download", files)
        options = ["--roster", write_files(root, {"r.csv": roster}) / "r.csv"] if roster else []
        invoke_grader("grade", download, "--assignment", "lab", *options, cwd=root)
        result = invoke_grader("export", "feedback", "--out", tmp_path / "feedback.zip", cwd=root)
        assert result.exit_code == 0, result.output
        with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}, result.output

    return export_feedback


def test_canvas_names_are_kept_and_each_file_opens_as_its_type(export_feedback, make_zip):
    members, output = export_feedback(
        {
            "quillmara_LATE_4821_993417_notes.txt": "notes",
            "thistlebo_4822_993418_bo.zip": make_zip({"notes.txt": "notes"}),
            "marrowcy_4823_993419_other.ipynb": '{"cells": [], "nbformat": 4}',
            "wrendee_4824_text.html": "<p>Typed</p>",
        }
    )
    assert b"| total | not handed in |" in members.pop("quillmara_LATE_4821_993417_notes.txt")
    with zipfile.ZipFile(io.BytesIO(members.pop("thistlebo_4822_993418_bo.zip"))) as archive:
        assert b"thistlebo" in archive.read("feedback.html")
    [cell] = json.loads(members.pop("marrowcy_4823_993419_other.ipynb"))["cells"]
    assert "marrowcy" in cell["source"]
    assert not members
    assert "Left out 1 student whose work has no name that Canvas accepts: 4824." in output


def test_moodle_group_page_has_nothing_about_one_member(export_feedback):
    members, _ = export_feedback(
        {
            "Team_Heron_88_assignsubmission_file/notes.txt": "notes",
            "Cy Marrow_5307_assignsubmission_file_notes.txt": "notes",
        },
        adjustments="student,bonus,comment\nmquill,1,Get well soon\ncmarrow,,Well done\n",
        roster="username,name,group\nmquill,Mara Quill,Team_Heron\nbo,Bo Thistle,Team_Heron\n"
        "cmarrow,Cy Marrow,\n",
    )
    assert b"Well done" in members.pop("Cy Marrow_5307_assignsubmission_file/feedback.html")
    page = members.pop("Team Heron_88_assignsubmission_file/feedback.html").decode()
    assert "Yours is in the gradebook" in page
    assert not any(text in page for text in ("Get well", "was raised", "Mara", "Thistle"))
    assert not members


def test_other_downloads_get_one_page_for_each_student(export_feedback, invoke_grader, tmp_path):
    members, _ = export_feedback({"ada/notes.txt": "notes", "b:c/notes.txt": "notes"})
    assert [name.partition("~")[0] for name in members] == ["ada.html", "b_c"]
    assert b"<style>" in members["ada.html"] and b"b:c" not in members["ada.html"]

    def export(path):
        return invoke_grader("export", "feedback", "--out", path, cwd=tmp_path / "course").output

    assert "End --out in .zip" in export(tmp_path / "course/adjustments.csv")
    assert "would change the download" in export(tmp_path / "download/ada.zip")
    write_files(tmp_path, {"download/ada/notes.txt": "newer notes"})
    assert "is out of date" in export(tmp_path / "feedback.zip")
