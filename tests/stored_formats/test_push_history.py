import pytest
from stored_formats.support import DATA

from grader.lms.sync.feedback import compute_comment_digest, compute_feedback_filename
from grader.lms.sync.push_history import PostedGrade, read_history
from grader.util.errors import UserError


def test_push_history_opens():
    history = read_history(DATA / "lms/pushes.json", "")
    assert history.confirmed["4"] == PostedGrade(
        88.33, "feedback-584ff153bc.html", "705bf6a1bf04bbd2"
    )
    assert len(history.confirmed) == 4


def test_digests_that_identify_posted_feedback_are_stable():
    assert compute_feedback_filename(b"abc") == "feedback-ba7816bf8f.html"
    assert compute_comment_digest("<p>a b</p>\n<p>&#99;</p>") == "ba7816bf8f01cfea"


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 2}', "has format 2"), ("{", "damaged")]
)
def test_unreadable_push_history(tmp_path, content, message):
    (tmp_path / "pushes.json").write_text(content)
    with pytest.raises(UserError, match=message):
        read_history(tmp_path / "pushes.json", "")
