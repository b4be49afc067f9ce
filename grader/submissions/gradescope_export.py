"""Parses Gradescope's export, whose metadata file maps directories to students."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from grader.course.yaml_file import MAX_DEPTH
from grader.submissions.download_layouts import UploadInfo, UploadsByEntry
from grader.submissions.file_tree import TreeEntry
from grader.util.errors import UserError
from grader.util.log import log_and_suppress, log_exception

METADATA_FILENAME = "submission_metadata.yml"
_MAX_METADATA_BYTES = 500_000_000
_MAX_KEY_PATH_LENGTH = 4  # directory, ":submitters", index, field
_NULL_VALUES = ("", "~", "null")


def parse_gradescope_layout(entries: list[TreeEntry], metadata_file: TreeEntry) -> UploadsByEntry:
    times: dict[str, datetime] = {}
    submitters: dict[str, dict[str, dict[str, str]]] = {}  # by directory, index and field
    for key_path, value in _iter_yaml_scalars(metadata_file):
        match key_path:
            case (directory, ":created_at"):
                with log_and_suppress(ValueError, action=f"parse the time of {directory!r}"):
                    time = datetime.fromisoformat(re.sub(r" (?=Z$|[+-]\d)", "", value))
                    times[directory] = time if time.tzinfo else time.replace(tzinfo=UTC)
            case (directory, ":submitters", index, field) if value not in _NULL_VALUES:
                submitters.setdefault(directory, {}).setdefault(index, {})[field] = value.strip()
    emails_by_sid: dict[str, set[str]] = {}
    for group in submitters.values():
        for fields in group.values():
            emails_by_sid.setdefault(fields.get(":sid", ""), set()).add(fields.get(":email", ""))

    def make_upload(fields: dict[str, str], directory: str) -> UploadInfo:
        sid, email, name = (fields.get(field, "") for field in (":sid", ":email", ":name"))
        ids = {kind: value for kind, value in (("id", sid), ("email", email)) if value}
        # Gradescope does not require student IDs to be unique.
        is_unique_sid = sid and len(emails_by_sid[sid]) == 1
        key = sid if is_unique_sid else email or directory
        return UploadInfo(key, name, ids, submitted_at=times.get(directory))

    return {
        entry: [make_upload(fields, entry.name) for fields in submitters[entry.name].values()]
        for entry in entries
        if entry.name in submitters
    }


def _iter_yaml_scalars(file: TreeEntry) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield each shallow scalar in `file` with its path of keys.

    The file has every past result of every student, so it is streamed and not loaded.
    """
    import yaml

    # For each open collection: its current key (a unique number in a list), and its next node.
    key_path: list[str] = []
    states: list[Literal["key", "value", "item"]] = []
    anchors: dict[str | None, str] = {}
    try:
        with file.open_stream(_MAX_METADATA_BYTES) as stream:
            for event_index, event in enumerate(yaml.parse(stream, yaml.CBaseLoader)):
                if isinstance(event, yaml.CollectionEndEvent):
                    del key_path[-1], states[-1]
                if not isinstance(event, yaml.NodeEvent):
                    continue
                value = getattr(event, "value", anchors.get(event.anchor))
                if event.anchor and value is not None:
                    anchors[event.anchor] = value
                if states and states[-1] == "key":
                    key_path[-1], states[-1] = value or "", "value"
                elif states:
                    if states[-1] == "item":
                        key_path[-1] = str(event_index)
                    else:
                        states[-1] = "key"
                    if value is not None and len(key_path) <= _MAX_KEY_PATH_LENGTH:
                        yield tuple(key_path), value
                if isinstance(event, yaml.CollectionStartEvent):
                    key_path.append("")
                    states.append("key" if isinstance(event, yaml.MappingStartEvent) else "item")
                    if len(key_path) > 10 * MAX_DEPTH:
                        raise yaml.YAMLError(f"nesting depth {len(key_path)} exceeds the limit")
    except yaml.YAMLError:
        log_exception(f"parse {file.path!r}")
        raise UserError("is damaged. Export the submissions again.", file.path) from None
