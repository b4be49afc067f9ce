"""Renders a handout's README and its YAML settings, which name only what has been released."""

from typing import Any

import yaml

from grader.course.exercise import Exercise
from grader.course.lms_sites import remove_lms_sites
from grader.course.model import Course
from grader.course.rubric import Rubric, compute_max_score
from grader.course.yaml_file import YamlNode, read_yaml
from grader.handout.record import HandoutRecord

_README_TEMPLATE = """\
# {title}

You need Python 3.11 or newer. In this directory, install the `grader` command:

```
python -m venv .venv
source .venv/bin/activate     # on Windows: .venv\\Scripts\\activate
pip install .
```

Write your answers in the files in `exercises/`.

| Command | What it does |
|---|---|
| `grader` | Shows your progress, and what to do next |
| `grader learn [NAME]` | Shows a lesson, or lists them |
| `grader check --watch` | Checks each save, with keys for the hint, the lesson and the picture |
| `grader check NAME` | Checks an exercise once |
| `grader hint [NAME]` | Gives the next hint |
| `grader show [NAME]` | Draws a picture with your code, if the exercise has one |
| `grader reset NAME` | Restores the stub, and keeps a backup of your file |
| `grader quiz`, `grader cards` | Runs a quiz, or the flashcards that are due |
| `grader submit --student YOUR_ID` | Writes one zip to hand in (`--assignment NAME` for just one) |
| `grader login URL` | If your class has a server: `submit` then uploads, and `fetch` updates |

Hidden tests also run on what you hand in. They check only the rules that each file states.
"""


def render_readme(course: Course) -> bytes:
    return _README_TEMPLATE.format(title=course.title).encode()


def render_exercise_settings(exercise: Exercise, record: HandoutRecord) -> bytes:
    """Return the content of exercises/about/NAME.yaml."""
    return _dump_yaml(
        {
            "title": exercise.title,
            "points": exercise.points if exercise.has_tests else "",
            "extra_credit": exercise.is_extra_credit or "",
            "rubric": _list_public_items(exercise.rubric),
            "goal": exercise.goal,
            "quiz": exercise.quiz if exercise.quiz in record.quizzes else "",
            "cards": [*exercise.cards],
            "hints": [*exercise.hints],
            "limits": {"seconds": exercise.cpu_seconds, "memory_mb": exercise.memory_mb},
            "isolation": ""
            if exercise.isolation == Exercise.isolation
            else exercise.isolation.value,
            "forbid": _drop_empty_values(
                {"imports": [*exercise.forbidden_imports], "calls": [*exercise.forbidden_calls]}
            ),
        }
    )


def _list_public_items(rubric: Rubric) -> list[dict[str, Any]]:
    """Return the `public` items, and one that stands for the rest, whose titles may be answers."""
    items = [
        {
            "title": item.title,
            "points": item.points,
            "description": item.description,
            "extra_credit": item.is_extra_credit or "",
            "public": True,
            "levels": [
                {"id": index, "title": x.title, "points": x.points, "description": x.description}
                for index, x in enumerate(item.levels, 1)
            ],
        }
        for item in rubric
        if item.is_public
    ]
    if private_items := tuple(item for item in rubric if not item.is_public):
        title = "Other criteria" if items else "Marked by hand"
        items.append({"title": title, "points": compute_max_score(private_items)})
    # Titles need not be unique, but IDs must be.
    return [_drop_empty_values({"id": index, **item}) for index, item in enumerate(items, 1)]


def render_course_settings(course: Course, record: HandoutRecord) -> bytes:
    """Return course.yaml without the teacher's comments and anything that is not in `record`."""
    path = next(course.root.glob("course.y*ml"), None)
    nodes = _get_casefolded_fields(read_yaml(path)) if path else {}
    assignments = {}
    for name, assignment in course.assignments.items():
        if name in record.assignments:
            fields = _to_plain_values(
                _get_casefolded_fields(nodes["assignments"].get_fields()[name])
            )
            fields["exercises"] = [
                exercise for exercise in assignment.exercises if exercise in record.exercises
            ]
            fields["quizzes"] = [quiz for quiz in assignment.quizzes if quiz in record.quizzes]
            assignments[name] = _drop_empty_values(fields)
    order = [name for name in course.exercises if name in record.exercises]
    overrides = {"title": course.title, "order": order, "assignments": assignments}
    settings = {"title": ""} | _to_plain_values(nodes) | overrides  # The title goes first.
    return _dump_yaml(remove_lms_sites(settings))


def _get_casefolded_fields(node: YamlNode) -> dict[str, YamlNode]:
    return {key.casefold(): value for key, value in node.get_fields().items()}


def _to_plain_values(fields: dict[str, YamlNode]) -> dict[str, Any]:
    return {key: node.to_builtins() for key, node in fields.items()}


def _drop_empty_values(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in ("", [], {})}


def _dump_yaml(fields: dict[str, Any]) -> bytes:
    text = yaml.safe_dump(
        _drop_empty_values(fields), sort_keys=False, allow_unicode=True, width=100
    )
    return text.encode()
