"""Adding a downloaded handout to a student's directory."""

import pytest
import yaml
from helpers import write_files

from grader.handout.record import HandoutRecord
from grader.handout.update import apply_handout_zip
from grader.util.errors import UserError


@pytest.fixture
def zip_handout(make_zip):
    def zip_handout(assignments, files):
        settings = yaml.safe_dump({"assignments": {name: {"title": name} for name in assignments}})
        record = HandoutRecord(assignments=assignments).encode_json()
        return make_zip({"course.yaml": settings, "handout.json": record, **files})

    return zip_handout


def test_students_work_is_kept_and_untouched_files_are_updated(tmp_path, zip_handout):
    names = ("edited", "revised", "untouched")
    first_files = {f"exercises/{name}.py": "old" for name in names}
    apply_handout_zip(zip_handout(["one"], first_files), tmp_path)
    write_files(tmp_path, {f"exercises/{name}.py": "mine" for name in ("edited", "revised", "own")})
    new_files = {f"exercises/{name}.py": "new" for name in ("revised", "untouched", "own", "next")}

    update = apply_handout_zip(zip_handout(["two"], first_files | new_files), tmp_path)

    contents = {path.stem: path.read_text() for path in tmp_path.glob("exercises/*")}
    assert [name for name in sorted(contents) if contents[name] == "mine"] == [
        *("edited", "own", "revised")
    ]
    assert contents["untouched"] == contents["next"] == "new"
    assert update.kept_files == ["exercises/revised.py", "exercises/own.py"]
    assert [*yaml.safe_load((tmp_path / "course.yaml").read_text())["assignments"]] == [
        "one",
        "two",
    ]


@pytest.mark.parametrize("name", ["../x.py", "/x.py", "a\\..\\..\\x.py", "C:x.py", ".git/config"])
def test_path_outside_the_handout_is_refused(tmp_path, zip_handout, name):
    with pytest.raises(UserError, match="Nothing was written"):
        apply_handout_zip(zip_handout(["one"], {name: "x"}), tmp_path / "handout")
    assert not any(tmp_path.iterdir())
