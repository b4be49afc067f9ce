"""A cache of parsed settings files, with which the study commands start without importing PyYAML.

An entry applies only to the exact content that it was parsed from. Grading never uses the cache.
"""

import json
from pathlib import Path
from typing import Any

from grader import __version__
from grader.course.yaml_file import YamlNode, parse_yaml, read_yaml_content
from grader.util.files import write_atomically
from grader.util.log import log_and_suppress

FILENAME = "settings-cache.json"
_FORMAT_VERSION = f"1 {__version__}"  # Another release may parse the same content differently.
_READ_ERRORS = (OSError, ValueError, LookupError, TypeError, RecursionError)


class SettingsCache:
    def __init__(self, state_directory: Path) -> None:
        self._path = state_directory / FILENAME
        self._stored_trees: dict[str, Any] = {}  # by the file's content, decoded as Latin-1
        self._used_trees: dict[str, Any] = {}
        with log_and_suppress(*_READ_ERRORS, action=f"read {self._path}"):
            data = json.loads(self._path.read_bytes())
            if data["format"] == _FORMAT_VERSION:
                self._stored_trees = dict(data["trees"])

    def read_yaml(self, path: Path) -> YamlNode:
        """Return what `yaml_file.read_yaml(path)` returns."""
        content = read_yaml_content(path)
        key = content.decode("latin-1")
        if tree := self._stored_trees.get(key):
            with log_and_suppress(*_READ_ERRORS, action=f"decode the cached {path}"):
                self._used_trees[key] = tree
                return _decode_node(tree, path)
        node = parse_yaml(content, path)
        self._used_trees[key] = _encode_node(node)
        return node

    def save(self) -> None:
        """Store the trees that were read, if they changed and the state directory exists."""
        if self._used_trees != self._stored_trees and self._path.parent.is_dir():
            with log_and_suppress(OSError, action=f"write {self._path}"):
                data = {"format": _FORMAT_VERSION, "trees": self._used_trees}
                write_atomically(self._path, json.dumps(data))


def _encode_node(node: YamlNode) -> list[Any]:
    value: Any = node.value
    if isinstance(value, dict):
        value = {key: _encode_node(child) for key, child in value.items()}
    elif isinstance(value, list):
        value = [*map(_encode_node, value)]
    return [value, node.line, node.is_list_literal]


def _decode_node(tree: list[Any], path: Path) -> YamlNode:
    value, line, is_list_literal = tree
    if isinstance(value, dict):
        value = {key: _decode_node(child, path) for key, child in value.items()}
    elif not isinstance(value, str):
        value = [_decode_node(child, path) for child in value]
    node = YamlNode(value, path, line)
    node.is_list_literal = is_list_literal
    return node
