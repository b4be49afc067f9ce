"""Gaps and answers that contain brackets."""

import pytest

from grader.util.errors import UserError


@pytest.mark.parametrize(
    ("source", "prompt", "gaps"),
    [
        ("[[xs[0]]] and [[len(xs)]]", "__(1)__ and __(2)__", [("xs[0]",), ("len(xs)",)]),
        ("[[m[i][j]|m[i, j]]]", "_____", [("m[i][j]", "m[i, j]")]),
        ("[[df[a | b]]]", "_____", [("df[a | b]",)]),
        ("[[df[[a]]]]", "_____", [("df[[a]]",)]),
        ("[[ [1, 2] ]]", "_____", [("[1, 2]",)]),
        ("[[[0] * n]]", "_____", [("[0] * n",)]),
        ("[[[]]]", "_____", [("[]",)]),
        ("xs[[[0]]]", "xs[_____]", [("0",)]),
        ("xs[[[ys[0]]]]", "xs[_____]", [("ys[0]",)]),
        ("[[1, 2], [3, 4]] has [[2]]", "[[1, 2], [3, 4]] has _____", [("2",)]),
        ("[[1, 2], [3, [[4]]]]", "[[1, 2], [3, _____]]", [("4",)]),
        ("[0, 1) is [[half-open]]", "[0, 1) is _____", [("half-open",)]),
    ],
)
def test_gap_with_brackets_is_hidden(load_item, source, prompt, gaps):
    question = load_item(f"question: '{source}'").draw_question(0)
    assert (question.prompt, question.gaps) == (prompt, gaps)
    assert question.compute_credit(question.parse_response(question.format_solution(), {})) == 1


@pytest.mark.parametrize("source", ["A [[xs[0]] B", "A [[a]] [[b]", "A [[a]] [[b]c]]"])
def test_unbalanced_gap_is_an_error(load_item, source):
    with pytest.raises(UserError, match="line 3: a gap has unbalanced brackets"):
        load_item(f"question: {source}")


@pytest.mark.parametrize(
    "answer",
    [
        *("[0, 1, 2]", "[0]", "[-1.5,2]", "[True, None]", "['a', 'b']"),
        *("[0, 1]\nvalues: {x: 1}", "[0, 1]\nwrong: ['[1, 0]']"),
    ],
)
def test_unquoted_list_literal_is_an_error(load_item, answer):
    with pytest.raises(UserError, match=r"line 4: .* can be one answer or a list"):
        load_item(f"question: Q\nanswer: {answer}").draw_question(0)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [('"[0, 1, 2]"', [1, 0]), ("\n- 0\n- 1", [0, 1]), ("[1, one]", [0, 1])],
)
def test_unambiguous_list_is_accepted(load_item, answer, expected):
    question = load_item(f"question: Q\nanswer: {answer}").draw_question(0)
    assert [question.compute_credit((response,)) for response in ("[0,1,2]", "1")] == expected
