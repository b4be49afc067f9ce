"""Page boundaries and keys of the pager."""

from functools import partial

import click
import pytest

from grader.cli import pager

LINES = [f"line {number}" for number in range(60)]


def test_pages_contain_every_line_once():
    pages = pager.split_into_pages(LINES, 23, 80)
    assert [len(page) for page in pages] == [23, 23, 14]
    assert [line for page in pages for line in page] == LINES


def test_a_block_that_fits_on_a_page_is_not_split():
    first, second = LINES[:15], LINES[15:30]
    assert pager.split_into_pages([*first, "", *second], 23, 80) == [[*first, ""], second]


def test_wrapped_rows_count_and_styles_do_not():
    assert len(pager.split_into_pages(["x" * 81] * 2, 3, 80)) == 2
    assert len(pager.split_into_pages([click.style("x" * 80, fg="red")] * 3, 3, 80)) == 1


def test_piped_output_is_not_paged(capsys):
    assert pager.page_text("\n".join(LINES))
    assert capsys.readouterr().out.splitlines() == LINES


@pytest.mark.parametrize(
    ("keys", "expected_lines"),
    [("  ", LINES), ("bq", LINES[:23]), (" bq", LINES[:46] + LINES[:23])],
)
def test_keys_select_pages(keys, expected_lines, monkeypatch, capsys):
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr(pager, "is_interactive", lambda: True)
    pending_keys = iter(keys)
    monkeypatch.setattr(
        pager.Keyboard,
        "prompt_for_key",
        lambda _self, _prompt, accepted: next(
            key for key in map(str.strip, pending_keys) if key in accepted
        ),
    )
    assert pager.page_output(lambda: click.echo("\n".join(LINES))) == ("q" not in keys)
    assert capsys.readouterr().out.splitlines() == expected_lines


def test_a_section_that_fits_on_a_page_is_not_split(monkeypatch, capsys):
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr(pager, "is_interactive", lambda: True)
    monkeypatch.setattr(pager, "_prompt_for_page_key", lambda *_: click.echo("PROMPT"))
    first, second = LINES[:5], [*LINES[5:10], "", *LINES[10:27]]
    pager.page_sections(partial(click.echo, "\n".join(lines)) for lines in (first, ["", *second]))
    assert capsys.readouterr().out.splitlines() == [*first, "PROMPT", *second]
