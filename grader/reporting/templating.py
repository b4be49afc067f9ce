"""The Jinja2 configuration that the report, the feedback pages and the web pages share."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from grader.reporting.markup import LineAnnotation, format_code, format_text, link_locations
from grader.util.text import escape_unprintable, format_count, format_score

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")


def create_environment(*, autoescape: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATE_DIRECTORY),
        autoescape=autoescape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    add_template_helpers(environment)
    return environment


@cache
def _get_html_environment() -> Environment:
    return create_environment(autoescape=True)


@cache
def load_html_template(filename: str) -> Template:
    template = _get_html_environment().get_template(filename)
    template.globals = dict(template.globals)  # Each render copies them, and a ChainMap is slow.
    return template


def add_template_helpers(environment: Environment) -> None:
    """Add the filters and globals that base.html.jinja and macros.html.jinja use."""
    environment.filters.update(
        escape_unprintable=escape_unprintable,
        format_code=format_code,
        format_count=format_count,
        format_score=format_score,
        format_text=format_text,
        link_locations=link_locations,
    )
    environment.globals.update(LineAnnotation=LineAnnotation, read_asset=read_asset)


@cache
def read_asset(filename: str) -> Markup:
    """Return a stylesheet or script in `TEMPLATE_DIRECTORY`, for a page to include inline."""
    return Markup((TEMPLATE_DIRECTORY / filename).read_text("utf-8"))


def format_hash_sources(*filenames: str) -> str:
    """Return the content security policy sources that allow those assets inline."""
    digests = (sha256(read_asset(filename).encode()).digest() for filename in filenames)
    return " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in digests)
