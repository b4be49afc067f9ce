"""The `canvas` and `moodle` blocks of course.yaml, which locate an assignment on an LMS."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from grader.course.yaml_file import YamlNode
from grader.util.text import truncate_text

LMS_NAMES = ("canvas", "moodle")  # the keys of the blocks, at the top level and in an assignment

_COURSE_BLOCK_KEYS = ("url", "course")
_ASSIGNMENT_BLOCK_KEYS = (*_COURSE_BLOCK_KEYS, "assignment")
_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")
_ID_PATTERN = r"[0-9]{1,20}"
# The start of a page's path, in a URL that was copied from a browser.
_PAGE_PATH_PATTERN = r"/(?:courses/\d|api/v1\b|(?:course|mod/assign)/view\.php|my/?$)"


class LmsSite(NamedTuple):
    """The location of one assignment. A value that course.yaml does not give is empty."""

    url: str = ""  # without a trailing slash
    course_id: str = ""
    assignment_id: str = ""  # the number in the URL of the assignment's page


def read_lms_sites(
    course_fields: Mapping[str, YamlNode], assignment_fields: Mapping[str, YamlNode]
) -> dict[str, LmsSite]:
    """Return an assignment's sites by LMS name. Its own values override the top-level ones."""
    sites = {}
    for name in LMS_NAMES:
        fields: dict[str, YamlNode] = {}
        if node := course_fields.get(name):
            fields |= _get_block_fields(node, _COURSE_BLOCK_KEYS)
        if node := assignment_fields.get(name):
            is_scalar = isinstance(node.value, str) and node.value
            fields |= (
                {"assignment": node}
                if is_scalar
                else _get_block_fields(node, _ASSIGNMENT_BLOCK_KEYS)
            )
        if fields:
            sites[name] = LmsSite(
                _read_url(fields["url"]) if "url" in fields else "",
                _read_id(fields["course"]) if "course" in fields else "",
                _read_id(fields["assignment"]) if "assignment" in fields else "",
            )
    return sites


def remove_lms_sites(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the parsed content of course.yaml without any `canvas` or `moodle` block."""

    def remove_blocks(fields: Any) -> Any:
        if not isinstance(fields, Mapping):
            return fields
        return {key: value for key, value in fields.items() if key.casefold() not in LMS_NAMES}

    return {
        key: {name: remove_blocks(fields) for name, fields in value.items()}
        if key.casefold() == "assignments" and value
        else value
        for key, value in remove_blocks(settings).items()
    }


def _get_block_fields(node: YamlNode, allowed_keys: tuple[str, ...]) -> dict[str, YamlNode]:
    for key, value in node.get_fields().items():
        if "token" in key.casefold():
            raise value.create_error(
                "a token must not be stored in the course. Remove it: `pull` and `push` read it "
                "from CANVAS_TOKEN or MOODLE_TOKEN, or prompt for it."
            )
    return node.get_fields(allowed_keys)


def _read_url(node: YamlNode) -> str:
    """Return the site's base URL. The messages omit the value, which may contain a password."""
    text = node.get_text().strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        is_valid = bool(parts.hostname) and parts.port != 0 and not re.search(r"[\s@]", text)
    except ValueError:
        is_valid = False
    if not is_valid:
        raise node.create_error(
            "expected the site's URL without credentials, such as https://lms.example.edu."
        )
    if parts.scheme != "https" and (
        parts.scheme != "http" or parts.hostname not in _LOOPBACK_HOSTS
    ):
        raise node.create_error("'url' must start with https://, since requests carry your token.")
    base_path = re.split(_PAGE_PATH_PATTERN, parts.path)[0].rstrip("/")
    return f"{parts.scheme}://{parts.netloc.lower()}{base_path}"


def _read_id(node: YamlNode) -> str:
    if not re.fullmatch(_ID_PATTERN, text := node.get_text().strip()):
        raise node.create_error(
            f"expected the number in the page's URL, such as 4821, not '{truncate_text(text, 40)}'."
        )
    return str(int(text))
