"""A YAML reader that keeps every scalar as a string and records the line of every value."""

import math
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from grader.course.yaml_comments import find_truncated_text, split_source_lines
from grader.util.errors import UserError
from grader.util.text import format_suggestion, truncate_text

MAX_BYTES = 8_000_000
MAX_DEPTH = 32
MAX_ALIASED_VALUES = 100_000

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PYTHON_CONSTANT = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|True|False|None"
_UNQUOTED_TEMPLATE_MESSAGE = 'a value that starts with {{ must be in quotes: "{{ x }} ..."'


class YamlNode:
    """A YAML string, list or mapping, with its location.

    Each accessor raises UserError, with that location, if the value has another type.
    """

    __slots__ = ("is_list_literal", "line", "path", "value")

    def __init__(
        self, value: "str | list[YamlNode] | dict[str, YamlNode]", path: Path, line: int
    ) -> None:
        self.value = value
        self.path = path
        self.line = line
        self.is_list_literal = False  # written as Python prints a list: [0, 1] or ['a', 'b']

    def create_error(self, message: str) -> UserError:
        """Return a UserError with `message` at this node's location."""
        return UserError(message, self.path, self.line)

    def get_text(self) -> str:
        if not isinstance(self.value, str):
            raise self.create_error(
                "expected text. If it holds ': ' or starts with [ or {, quote it."
            )
        return self.value

    def get_number(self, minimum: float = -math.inf, maximum: float = math.inf) -> float:
        try:
            number = float(self.get_text())
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.create_error(
                f"expected a number such as 2.5, not '{truncate_text(self.get_text(), 40)}'."
            )
        if number < minimum:
            raise self.create_error(f"{self.value} is too small. The least allowed is {minimum:g}.")
        if number > maximum:
            raise self.create_error(f"{self.value} is too large. The most allowed is {maximum:g}.")
        return number

    def get_integer(self, minimum: int) -> int:
        if not (number := self.get_number(minimum)).is_integer():
            raise self.create_error(f"expected a whole number, not {self.value}.")
        return int(number)

    def get_boolean(self) -> bool:
        if (boolean := _BOOLEANS.get(self.get_text().casefold())) is None:
            raise self.create_error(
                f"expected true or false, not '{truncate_text(self.get_text(), 40)}'."
            )
        return boolean

    def get_items(self) -> "list[YamlNode]":
        """Return the list's items. A string counts as one item, and an empty value as none."""
        if isinstance(self.value, dict):
            raise self.create_error("expected a list. Start each entry with '- '.")
        if isinstance(self.value, list):
            return self.value
        return [self] if self.value else []

    def get_alternatives(self) -> "list[YamlNode]":
        """Return a list of accepted answers. Rejects a list literal, which could be one answer."""
        if self.is_list_literal and self.value:
            raise self.create_error(
                f"[{truncate_text(', '.join(self.get_texts()), 40)}] can be one answer or a list "
                'of accepted answers. For one answer, put it in quotes: "[...]". For a list, '
                "put each "
                "answer on its own line after '- '."
            )
        return self.get_items()

    def to_builtins(self) -> Any:
        """Return the value as nested dicts, lists and strings, without locations."""
        if isinstance(self.value, dict):
            return {key: node.to_builtins() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [item.to_builtins() for item in self.value]
        return self.value

    def get_texts(self) -> tuple[str, ...]:
        return tuple(item.get_text() for item in self.get_items())

    def get_fields(self, allowed_keys: Collection[str] | None = None) -> "dict[str, YamlNode]":
        """Return the mapping's values by key.

        With `allowed_keys`, keys are normalized to snake_case, and any other key is an error.
        """
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            raise self.create_error("expected lines of the form 'key: value'.")
        if allowed_keys is None:
            return self.value
        fields: dict[str, YamlNode] = {}
        for raw_key, node in self.value.items():
            key = raw_key.casefold().replace("-", "_").replace(" ", "_")
            if key not in allowed_keys:
                suggestion = format_suggestion(key, list(allowed_keys))
                raise node.create_error(f"unknown key '{raw_key}'. {suggestion}")
            if key in fields:
                raise node.create_error(f"'{key}' is given twice. Remove one.")
            fields[key] = node
        return fields


def read_yaml(path: Path) -> YamlNode:
    """Return the root node of the file at `path`. Raises UserError if the file is invalid."""
    return parse_yaml(read_yaml_content(path), path)


def read_yaml_content(path: Path) -> bytes:
    """Raises UserError if the file is unreadable or larger than MAX_BYTES."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot be read ({error.strerror}).", path) from None
    if len(content) > MAX_BYTES:
        raise UserError(f"is larger than {MAX_BYTES // 10**6} MB. Split it.", path)
    return content


def parse_yaml(content: bytes, path: Path) -> YamlNode:
    """Return the root node of `content`, which is that of `path`. Raises UserError."""
    import yaml  # Imported lazily, since processes that receive a loaded course never need it.

    try:
        return _build_tree(content, path)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        advice = "Indent with spaces, and quote text with ': ', ' #' or a leading symbol."
        raise UserError(f"not valid YAML ({error.problem}). {advice}", path, line) from None
    except yaml.YAMLError:
        raise UserError("is not plain UTF-8 text. Save it again as UTF-8.", path) from None


def _build_tree(content: bytes, path: Path) -> YamlNode:
    """Build the root node from parser events, so that exceeding a limit stops parsing at once."""
    import yaml

    documents: list[YamlNode] = []
    parents = [YamlNode(documents, path, 1)]
    anchors: dict[str, YamlNode] = {}
    key: YamlNode | None = None  # a mapping key whose value has not been parsed yet
    aliased_value_count = 0
    # For each of `parents`: the mapping keys that lead to it, and its column.
    locations: list[tuple[tuple[str, ...], int]] = [((), 0)]
    lines = split_source_lines(content) if b"#" in content else []
    for event in yaml.parse(content, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            parents.pop()
            locations.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        node = YamlNode("", path, event.start_mark.line + 1 if event.start_mark else 1)
        key_path, parent_column = locations[-1]
        if key is not None:
            key_path = (*key_path, key.get_text())
        if isinstance(event, yaml.ScalarEvent):
            node.value = event.value
            _check_tag(node, event.tag)
            is_value = key is not None or isinstance(parents[-1].value, list)
            if lines and is_value and not event.style:
                _check_comment(node, event.end_mark, lines, key_path, parent_column)
        elif isinstance(event, yaml.AliasEvent):
            if (target := anchors.get(event.anchor or "")) is None or target in parents:
                raise node.create_error(
                    f"*{event.anchor} names nothing above. If it is text, quote it."
                )
            node.value, node.is_list_literal = target.value, target.is_list_literal
            aliased_value_count += _count_values(node, len(parents))
            if aliased_value_count > MAX_ALIASED_VALUES:
                raise node.create_error(f"aliases repeat more than {MAX_ALIASED_VALUES:,} values.")
        elif isinstance(event, yaml.SequenceStartEvent):
            node.value, node.is_list_literal = [], bool(event.flow_style)
        else:
            node.value = {}
        if event.anchor:
            anchors.setdefault(event.anchor, node)

        parent = parents[-1].value
        if isinstance(parent, list):
            parent.append(node)
            if parents[-1].is_list_literal:
                parents[-1].is_list_literal = _is_python_literal(node, getattr(event, "style", ""))
        elif key is None:
            if not isinstance(node.value, str):
                raise node.create_error(_UNQUOTED_TEMPLATE_MESSAGE)
            key = node
        elif isinstance(parent, dict):
            if key.get_text() in parent:
                raise key.create_error(f"'{key.value}' is given twice. Remove one.")
            node.line = key.line
            parent[key.get_text()], key = node, None
        if isinstance(event, yaml.CollectionStartEvent):
            _check_depth(node, len(parents))
            parents.append(node)
            locations.append((key_path, event.start_mark.column if event.start_mark else 0))

    nonempty_documents = [document for document in documents if document.value != ""]
    if len(nonempty_documents) > 1:
        raise nonempty_documents[1].create_error(
            "a second document starts here. Remove the '---' above it."
        )
    return nonempty_documents[0] if nonempty_documents else YamlNode("", path, 1)


def _check_comment(
    node: YamlNode, end_mark: Any, lines: list[str], key_path: tuple[str, ...], parent_column: int
) -> None:
    """Raise UserError if a `#` has truncated the unquoted scalar `node`."""
    context_lines = lines[end_mark.line : end_mark.line + 2]
    truncation = find_truncated_text(
        node.get_text(), key_path, context_lines, end_mark.column, parent_column
    )
    if truncation:
        line_offset, dropped_text = truncation
        raise UserError(
            f"YAML reads '{truncate_text(dropped_text, 40)}' as a comment and drops it. "
            "Text that holds ' #' needs quotes around all of it. "
            "If it is a comment, quote only the text before it.",
            node.path,
            end_mark.line + 1 + line_offset,
        )


def _check_tag(node: YamlNode, tag: str | None) -> None:
    if tag and not tag.startswith("tag:yaml.org,"):
        raise node.create_error(
            f"YAML reads '{truncate_text(tag, 40)}' as a tag and drops it. "
            "Text that starts with ! needs quotes."
        )


def _is_python_literal(node: YamlNode, style: str | None) -> bool:
    if not isinstance(node.value, str):
        return False
    if style:
        return style == "'" and "{{" not in node.value
    return bool(re.fullmatch(_PYTHON_CONSTANT, node.value))


def _count_values(node: YamlNode, depth: int) -> int:
    """Return the number of values in `node`. A string counts once more per 100 characters."""
    if isinstance(node.value, str):
        return 1 + len(node.value) // 100
    _check_depth(node, depth)
    children = node.value.values() if isinstance(node.value, dict) else node.value
    return 1 + sum(_count_values(child, depth + 1) for child in children)


def _check_depth(node: YamlNode, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise node.create_error(f"nested more than {MAX_DEPTH} levels deep.")
