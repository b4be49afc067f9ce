"""Assignments: named groups of exercises and quizzes, with their lessons and cards."""

import re
from dataclasses import dataclass, field

from grader.course.deadlines import POLICY_KEYS, GradingPolicy, read_grading_policy
from grader.course.layout import to_module_name
from grader.course.lms_sites import LMS_NAMES, LmsSite, read_lms_sites
from grader.course.yaml_file import YamlNode
from grader.util.text import format_suggestion

_ASSIGNMENT_KEYS = (
    *("title", "exercises", "quizzes", "lessons", "decks", "cards"),
    *("weight", "drop_lowest", "slip_days"),
    *POLICY_KEYS,
    *LMS_NAMES,
)


@dataclass(frozen=True)
class Assignment:
    name: str  # empty for the whole course
    title: str
    exercises: tuple[str, ...]
    quizzes: tuple[str, ...]
    policy: GradingPolicy = field(default_factory=GradingPolicy)
    lessons: tuple[str, ...] | None = None  # None for all of the course's
    decks: tuple[str, ...] | None = None  # None for all of the course's
    cards: tuple[str, ...] = ()  # the IDs of single cards, besides those of `decks`
    weight: float | None = None  # relative to the other assignments' weights
    is_droppable: bool = True  # whether the course's `drop_lowest` may drop it
    max_slip_days: int | None = None  # the most that a student may spend on it
    lms_sites: dict[str, LmsSite] = field(default_factory=dict, compare=False)


def read_assignments(
    course_fields: dict[str, YamlNode], exercise_names: list[str]
) -> dict[str, Assignment]:
    """Return the assignments in the top-level fields of course.yaml, by name."""
    course_policy = read_grading_policy(course_fields, GradingPolicy())
    nodes = course_fields["assignments"].get_fields() if "assignments" in course_fields else {}
    assignments = {}
    for name, node in nodes.items():
        fields = node.get_fields(_ASSIGNMENT_KEYS)
        empty = YamlNode("", node.path, node.line)
        weight_node = fields.get("weight", course_fields.get("weight"))
        assignments[name] = Assignment(
            name=name,
            title=fields.get("title", empty).get_text() or name,
            exercises=read_exercise_names(fields.get("exercises", empty), exercise_names),
            quizzes=fields.get("quizzes", empty).get_texts(),
            policy=read_grading_policy(fields, course_policy),
            lessons=_read_file_stems(fields["lessons"]) if "lessons" in fields else None,
            decks=_read_file_stems(fields.get("decks", empty))
            if "decks" in fields or "cards" in fields
            else None,
            cards=fields.get("cards", empty).get_texts(),
            weight=_read_weight(weight_node) if weight_node else None,
            is_droppable="drop_lowest" not in fields or _read_droppable(fields["drop_lowest"]),
            max_slip_days=fields["slip_days"].get_integer(0) if "slip_days" in fields else None,
            lms_sites=read_lms_sites(course_fields, fields),
        )
    _check_percentage_weights(nodes, course_fields.get("weight"))
    return assignments


def _read_weight(node: YamlNode) -> float:
    return YamlNode(node.get_text().removesuffix("%"), node.path, node.line).get_number(0, 10**6)


def _check_percentage_weights(
    assignment_nodes: dict[str, YamlNode], default_weight: YamlNode | None
) -> None:
    """Raise UserError if only some weights are percentages: the default of 1 would mean 1%."""
    other_nodes = {}
    for name, node in assignment_nodes.items():
        weight = node.get_fields(_ASSIGNMENT_KEYS).get("weight", default_weight)
        if not (weight and weight.get_text().endswith("%")):
            other_nodes[name] = weight or node
    if 0 < len(other_nodes) < len(assignment_nodes):
        name, node = next(iter(other_nodes.items()))
        raise node.create_error(
            f"'{name}' needs a percentage as its 'weight', since another assignment has one."
        )


def _read_droppable(node: YamlNode) -> bool:
    if (text := node.get_text()).isdigit() and int(text):
        raise node.create_error(
            f"put 'drop_lowest: {text}' at the top level. In an assignment, "
            "'drop_lowest: false' means that it is never dropped."
        )
    return text != "0" and node.get_boolean()


def read_course_policy(
    course_fields: dict[str, YamlNode], assignments: dict[str, Assignment]
) -> GradingPolicy:
    """Return the policy that applies when no assignment is named.

    A course with one assignment uses that assignment's policy, so that its due date applies.
    """
    if len(assignments) == 1:
        return next(iter(assignments.values())).policy
    return read_grading_policy(course_fields, GradingPolicy())


def read_exercise_names(node: YamlNode, known_names: list[str]) -> tuple[str, ...]:
    """Return the names listed in `node`. Raises UserError for an unknown or duplicate name."""
    names: list[str] = []
    for item in node.get_items():
        name = to_module_name(item.get_text())
        if name not in known_names:
            suggestion = format_suggestion(name, known_names)
            raise item.create_error(f"there is no exercise '{name}'. {suggestion}")
        if name in names:
            raise item.create_error(f"'{name}' is listed twice. Remove one.")
        names.append(name)
    return tuple(names)


def _read_file_stems(node: YamlNode) -> tuple[str, ...]:
    """Return the lesson or deck names in `node`, without extensions or duplicates."""
    return tuple(dict.fromkeys(re.sub(r"\.(md|ya?ml)$", "", text) for text in node.get_texts()))
