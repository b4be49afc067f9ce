"""File names for student keys, and Markdown escaping."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.reporting.filenames import assign_file_stems
from grader.reporting.markdown import escape_markdown, format_paragraphs

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP_FRAGMENTS = [
    *"\\`*_~|<>&#[]()!:-+=.1a \n",
    "<b>",
    "&amp;",
    "[a](b)",
    "```",
    "1. ",
    "http://a",
]
markup_texts = st.lists(st.sampled_from(MARKUP_FRAGMENTS), max_size=12).map("".join)
deterministic = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def test_safe_keys_are_unchanged():
    keys = ["ada", "007", "Esmé O'Fennel", "a.quill@example.edu", "李明", "constance"]
    assert assign_file_stems(keys) == {key: key for key in keys}


def test_unsafe_or_colliding_keys_get_portable_unique_stems():
    keys = ["../x", "..", "", "CON", "con", "nul.txt", "ada", "Ada", "ADA", "a/b", "a_b", "a\\b"]
    keys += ["a ", "-rf", "\x1b[2J", "é", "e\u0301", "\udcff", "x" * 300, "x" * 301, "𠀀" * 99]
    stems = assign_file_stems(keys)
    assert len({stem.casefold() for stem in stems.values()}) == len(keys)
    for stem in stems.values():
        assert re.fullmatch(r"\w+(~[0-9a-f]+)?", stem)
        assert len(stem.encode()) < 200
        assert stem.lower() not in ("con", "nul")
    assert (stems["ada"], stems["é"]) == ("ada", "é")
    assert assign_file_stems(keys[::-1]) == stems


@deterministic
@given(markup_texts)
@example("<script>alert(1)</script> ![a](b) 2*p*q __init__")
@example("[a]: b")
@example("[a`]`](b)")
def test_escaped_text_renders_as_itself(text):
    for template in ("{}", "- {}", "# {}", "| a |\n|-|\n| {} |", "> Said: {}"):
        tokens = MARKDOWN.parse(template.format(escape_markdown(f"{text} x")))
        assert len(tokens) == len(MARKDOWN.parse(template.format("x")))
        inline_tokens = [token for token in tokens if token.type == "inline"][-1].children
        assert {token.type for token in inline_tokens} <= {"text", "code_inline"}
        rendered_text = "".join(token.content for token in inline_tokens).removeprefix("Said: ")
        assert re.sub("[` ]", "", rendered_text) == re.sub(r"[`\s]", "", f"{text}x")


@deterministic
@given(st.lists(markup_texts, max_size=3))
def test_feedback_lines_render_only_as_paragraphs_and_code_blocks(lines):
    tokens = MARKDOWN.parse(format_paragraphs(lines) + "\n\nend")
    assert {token.type for token in tokens} <= {
        "paragraph_open",
        "inline",
        "paragraph_close",
        "fence",
    }
    assert tokens[-2].content == "end"


def test_call_is_verbatim_in_raw_and_rendered_markdown():
    call = "f(['a  *b*'], '<i>')"
    text = format_paragraphs([f"{call} gave 1, expected 2."], 0, call)
    assert f"\n{call}\n" in text
    assert MARKDOWN.parse(text)[0].content == f"{call}\n  gave 1, expected 2.\n"


def test_prose_with_markup_characters_is_a_paragraph():
    text = format_paragraphs(["Use x ** 2 and y ** 2 if `a < b`."])
    assert MARKDOWN.render(text) == "<p>Use x ** 2 and y ** 2 if <code>a &lt; b</code>.</p>\n"
