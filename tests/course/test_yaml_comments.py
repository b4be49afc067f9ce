"""Text that YAML truncates is an error, and a trailing comment is not."""

import pytest

from grader.course.yaml_file import read_yaml
from grader.util.errors import UserError


@pytest.mark.parametrize(
    "text",
    [
        "question: What does a line that starts with # hold?",
        "question: What does x = 1  # set x do?",
        "question: Fill in. # marks a [[comment]]",
        "Model answer: Python ignores # comments",
        "back: Put a # before the text.",
        "back: Use # for comments",
        "front: Which language begins comments # like so",
        "note: It is ignored. # starts a comment.",
        "title: Homework #3",
        "title: The # operator",
        "explanation: # starts a comment.",
        "hints:\n- Skip lines that start with #",
        "wrong:\n  - A # sign",
        "pairs:\n  Python: after # on a line",
        "questions:\n- order:\n  - Type # and a space",
        "question: A long first line\n  and then a # too",
        "question: What follows a\n  # on a line?",
        "answer: != 0",
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_truncated_text_is_an_error_at_its_line(tmp_path, text, encoding, newline):
    path = tmp_path / "quiz.yaml"
    path.write_text(f"id: \u00e9\U0001f600\n{text}\n", encoding, newline=newline)
    line = text.count("\n") + 2
    with pytest.raises(UserError, match=f"line {line}: YAML reads .* needs quotes"):
        read_yaml(path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("question: What is 2 + 2? # easy", "What is 2 + 2?"),
        ("question: Name the shape  # easy", "Name the shape"),
        ("question: 'Put a # here' # quoted", "Put a # here"),
        ("question: |\n  Put a # here", "Put a # here"),
        ("question: Name the shape\n# the next one is hard.", "Name the shape"),
        ("answer: 42 #see above.", "42"),
        ("answer: A hexagon # six sides", "A hexagon"),
        ("answer: Paris # The capital.", "Paris"),
        ("answer: C# # a language", "C#"),
        ("title: Week 1 quiz # optional", "Week 1 quiz"),
        ("explanation: # TODO", ""),
        ("wrong: # two of them\n- a # first\n- b", ["a", "b"]),
        ("due: 1 March 2027 at 17:00 #moved", "1 March 2027 at 17:00"),
        ("order:\n- gini #first", ["gini"]),
        ("values:\n  answer: a + b + c # the sum", {"answer": "a + b + c"}),
    ],
)
def test_trailing_comment_is_ignored(tmp_path, text, expected):
    path = tmp_path / "quiz.yaml"
    path.write_text(text, "utf-8")
    assert [*read_yaml(path).to_builtins().values()] == [expected]
