"""An exercise's `rubric`: the items that a person marks, each with points or with levels."""

import re
import unicodedata
from dataclasses import dataclass

from grader.course.yaml_file import YamlNode
from grader.util.text import round_score

_MAX_POINTS = 10**6
_ITEM_KEYS = (
    *("id", "title", "name", "description", "guidance"),
    *("points", "levels", "extra_credit", "public"),
)
_LEVEL_KEYS = ("id", "title", "name", "description", "points")
# A top-level key with its indented lines, list entries, comments and blank lines.
_MARKING_SETTINGS = re.compile(
    rb"(?im)^(?:rubric|extra[ _-]credit) *:.*(?:\n(?:[ \t\r#-].*)?$)*\n?"
)


@dataclass(frozen=True)
class Level:
    id: str  # what review files call it: its `id`, or else its title
    title: str
    points: float
    description: str = ""


@dataclass(frozen=True)
class RubricItem:
    id: str  # what review files call it: its `id`, or else its title
    title: str
    points: float  # of the best level, if it has levels; negative for a deduction
    levels: tuple[Level, ...] = ()
    description: str = ""  # students see it
    guidance: str = ""  # only markers see it
    is_extra_credit: bool = False
    is_public: bool = False  # whether a handout shows it

    @property
    def max_score(self) -> float:
        """What the item adds to the exercise's maximum."""
        return 0.0 if self.is_extra_credit else max(self.points, 0.0)

    def find_level(self, level_id: str) -> Level | None:
        normalized_id = normalize_id(level_id)
        return next((x for x in self.levels if normalize_id(x.id) == normalized_id), None)


Rubric = tuple[RubricItem, ...]


def compute_max_score(rubric: Rubric) -> float:
    return round_score(sum(item.max_score for item in rubric))


def normalize_id(text: str) -> str:
    """Return the form in which the IDs of items and of levels are compared."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def remove_marking_settings(settings: bytes) -> bytes:
    """Return the content of an exercise.yaml without the keys that no test result depends on."""
    return _MARKING_SETTINGS.sub(b"", settings)


def read_rubric(node: YamlNode) -> Rubric:
    """Return the items of a `rubric` value. Raises UserError."""
    return tuple(map(_read_item, _read_entries(node, _ITEM_KEYS, "rubric item")))


def _read_item(fields: dict[str, YamlNode]) -> RubricItem:
    title = _get_text(fields, "title")
    levels_node = fields.get("levels")
    level_entries = _read_entries(levels_node, _LEVEL_KEYS, "level") if levels_node else []
    levels = tuple(map(_read_level, level_entries))
    if levels_node and len(levels) < 2:
        raise levels_node.create_error(
            f"'{title}' needs at least two levels. For all or nothing, give it `points` instead."
        )
    points = max(level.points for level in levels) if levels else _read_points(fields)
    if levels and "points" in fields and _read_points(fields) != points:
        raise fields["points"].create_error(
            f"the best level of '{title}' has {points:g} points. Remove `points`, or make it equal."
        )
    return RubricItem(
        id=_get_text(fields, "id") or title,
        title=title,
        points=points,
        levels=levels,
        description=_get_text(fields, "description"),
        guidance=_get_text(fields, "guidance"),
        is_extra_credit="extra_credit" in fields and fields["extra_credit"].get_boolean(),
        is_public="public" in fields and fields["public"].get_boolean(),
    )


def _read_level(fields: dict[str, YamlNode]) -> Level:
    title = _get_text(fields, "title")
    level_id = _get_text(fields, "id") or title
    return Level(level_id, title, _read_points(fields), _get_text(fields, "description"))


def _read_points(fields: dict[str, YamlNode]) -> float:
    if "points" not in fields:
        title = fields["title"]
        raise title.create_error(f"'{title.get_text()}' has no `points`.")
    return round_score(fields["points"].get_number(-_MAX_POINTS, _MAX_POINTS))


def _get_text(fields: dict[str, YamlNode], key: str) -> str:
    return fields[key].get_text().strip() if key in fields else ""


def _read_entries(node: YamlNode, keys: tuple[str, ...], noun: str) -> list[dict[str, YamlNode]]:
    """Return the fields of each item or level. Each has a `title`, and its ID is unique.

    An entry is a mapping of `keys`, or `TITLE: POINTS`, or `TITLE:` above `keys` or levels.
    """
    if isinstance(node.value, dict):
        entries = [_read_titled_entry(title, value, keys) for title, value in node.value.items()]
    else:
        entries = [_read_list_entry(entry, keys, noun) for entry in node.get_items()]
    seen_ids = set()
    for fields in entries:
        entry_id = _get_text(fields, "id") or _get_text(fields, "title")
        if not _get_text(fields, "title"):
            raise fields["title"].create_error(f"this {noun} has an empty title.")
        if normalize_id(entry_id) in seen_ids:
            raise fields["title"].create_error(
                f"there is already a {noun} '{entry_id}'. Give one of them another title or `id`."
            )
        seen_ids.add(normalize_id(entry_id))
    return entries


def _read_list_entry(node: YamlNode, keys: tuple[str, ...], noun: str) -> dict[str, YamlNode]:
    if not isinstance(node.value, dict):
        raise node.create_error(f"a {noun} needs a title and points, such as '- Clear names: 2'.")
    if len(node.value) == 1:
        [(title, value)] = node.value.items()
        if title.casefold() not in ("id", "title", "name", "points", "levels"):
            return _read_titled_entry(title, value, keys)
    fields = node.get_fields(keys)
    if "name" in fields:  # It is the title, or the ID of an entry that has a title too.
        fields.setdefault("id" if "title" in fields else "title", fields["name"])
    title_node = fields.get("title") or fields.get("id") or fields.pop("description", None)
    if title_node is None:
        raise node.create_error(f"this {noun} has no `title`.")
    return fields | {"title": title_node}


def _read_titled_entry(title: str, node: YamlNode, keys: tuple[str, ...]) -> dict[str, YamlNode]:
    title_node = YamlNode(title, node.path, node.line)
    if isinstance(node.value, dict) and {"points", "levels"} & {*map(str.casefold, node.value)}:
        return {"id": title_node, "title": title_node} | node.get_fields(keys)
    has_levels = "levels" in keys and not isinstance(node.value, str)
    return {"title": title_node, "levels" if has_levels else "points": node}
