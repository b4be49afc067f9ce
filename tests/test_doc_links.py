"""Checks the relative links, images and anchors of the Markdown documentation."""

import re
from urllib.parse import urlsplit

import pytest
from helpers import ROOT
from markdown_it import MarkdownIt

MANUAL_PAGES = sorted((ROOT / "docs").glob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "examples/README.md", *MANUAL_PAGES]


def parse_page(path):
    return MarkdownIt().enable("table").parse(path.read_text("utf-8"))


def list_anchors(path):
    """Return the anchors that GitHub generates for the headings of the page at `path`."""
    tokens = parse_page(path)
    return [
        re.sub(r"[^\w\- ]", "", tokens[index + 1].content.lower()).replace(" ", "-")
        for index, token in enumerate(tokens)
        if token.type == "heading_open"
    ]


def list_relative_links(path):
    """Return the target path and the anchor of each relative link or image at `path`."""
    urls = [
        urlsplit(url)
        for token in parse_page(path)
        for child in token.children or ()
        if (url := child.attrGet("href") or child.attrGet("src"))
    ]
    return [(path.parent / (url.path or path.name), url.fragment) for url in urls if not url.scheme]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_resolve(page):
    broken_links = [
        f"{target.name}#{anchor}"
        for target, anchor in list_relative_links(page)
        if not target.exists() or (anchor and anchor not in list_anchors(target))
    ]
    assert broken_links == []


def test_readme_links_to_every_manual_page():
    targets = {target for target, _ in list_relative_links(ROOT / "README.md")}
    assert [page.name for page in MANUAL_PAGES if page not in targets] == []
