"""The Quiz model and its loader."""

from datetime import tzinfo
from pathlib import Path
from typing import NamedTuple

from grader.course.yaml_file import YamlNode, read_yaml
from grader.study.answer_parsing import AnswerParseError, parse_number
from grader.study.quiz.item import QuizItem
from grader.study.quiz.pool import draw_items, read_draw_count
from grader.study.quiz.question_parser import Fields, read_pairs
from grader.study.quiz.rules import RULE_KEYS, QuizRules, read_rules
from grader.util.text import format_suggestion, round_score

MAX_QUESTIONS = 1000
DEFAULT_PASS_MARK = 0.7

_KEYS = ("title", "pass_mark", "draw", "shuffle", "goals", "questions", *RULE_KEYS)


class Goal(NamedTuple):
    id: str
    title: str
    cards: tuple[str, ...]
    review: str
    node: YamlNode
    lessons: tuple[str, ...] = ()


class Quiz(NamedTuple):
    name: str
    title: str
    pass_mark: float  # a fraction of the points, for the whole quiz and for each goal
    goals: dict[str, Goal]
    items: list[QuizItem]
    fields: Fields
    draw_count: int | None  # the number of scored questions in an attempt; None for all
    rules: QuizRules

    @property
    def is_secret(self) -> bool:
        return bool(self.rules.secret)

    @property
    def is_shuffled(self) -> bool:
        return _is_shuffled(self.fields)

    def is_passing(self, score: float, max_score: float) -> bool:
        """Return whether `score` reaches the pass mark, for the whole quiz or for one goal."""
        return round_score(score) >= round_score(max_score * self.pass_mark)

    @property
    def max_score(self) -> float:
        return sum(item.points for item in self.select_items(seed=0))  # equal for every seed

    def select_items(self, seed: int) -> list[QuizItem]:
        """Return the items of the attempt with `seed`."""
        return draw_items(self.items, self.draw_count, seed) if self.draw_count else self.items


def load_quiz(path: Path, timezone: tzinfo | None) -> Quiz:
    """Load the quiz at `path`. `timezone` is that of its `opens` and `closes`."""
    root = read_yaml(path)
    fields = root.get_fields(_KEYS)
    questions_node = fields.get("questions", root)
    if not 1 <= len(questions_node.get_items()) <= MAX_QUESTIONS:
        raise questions_node.create_error(
            f"list from 1 to {MAX_QUESTIONS:,} questions, each starting with '- '."
        )
    items: dict[str, QuizItem] = {}
    for node in questions_node.get_items():
        item = QuizItem(node, _is_shuffled(fields))
        if (first_item := items.setdefault(item.id, item)) is not item:
            subject = f"the id '{item.id}'" if "id" in item.fields else "this question's text"
            raise item.fields.get("id", node).create_error(
                f"{subject} is already used on line {first_item.node.line}. "
                "Give each an 'id' of its own."
            )
    return Quiz(
        name=path.stem,
        title=fields["title"].get_text() if "title" in fields else path.stem,
        pass_mark=_read_pass_mark(fields["pass_mark"])
        if "pass_mark" in fields
        else DEFAULT_PASS_MARK,
        goals=_read_goals(fields.get("goals"), [*items.values()]),
        items=[*items.values()],
        fields=fields,
        draw_count=read_draw_count(fields["draw"], [*items.values()]) if "draw" in fields else None,
        rules=read_rules(fields, timezone),
    )


def _is_shuffled(fields: Fields) -> bool:
    return "shuffle" not in fields or fields["shuffle"].get_boolean()


def _read_pass_mark(node: YamlNode) -> float:
    """Return the pass mark as a fraction. 70%, 70 and 0.7 are equivalent."""
    try:
        number = parse_number(node.get_text())
    except AnswerParseError:
        number = -1
    if "%" not in node.get_text() and number >= 1:
        if number <= 10:
            raise node.create_error(
                f"{node.get_text()} may be points or per cent. Write a share, as in 70%."
            )
        number /= 100
    if not 0 <= number <= 1:
        raise node.create_error("expected a share of the points, such as 70%.")
    return number


def _read_goals(goals_node: YamlNode | None, items: list[QuizItem]) -> dict[str, Goal]:
    """Return the goals by ID. Without `goals:`, they are inferred from the items."""
    if goals_node is None:
        return {
            item.goal: Goal(item.goal, item.goal, (), "", item.fields["goal"])
            for item in items
            if item.goal
        }
    goals = {name: _read_goal(name, node) for name, node in read_pairs(goals_node)}
    for item in items:
        if item.goal and item.goal not in goals:
            advice = format_suggestion(item.goal, [*goals])
            raise item.fields["goal"].create_error(f"'{item.goal}' is not under 'goals:'. {advice}")
    for goal in goals.values():
        if not any(item.goal == goal.id and item.is_scored for item in items):
            raise goal.node.create_error(f"no scored question has 'goal: {goal.id}'. Add one.")
    return goals


def _read_goal(name: str, node: YamlNode) -> Goal:
    if isinstance(node.value, str):
        return Goal(name, node.value or name, (), "", node)
    goal_fields = node.get_fields(("title", "cards", "review", "lessons"))
    return Goal(
        name,
        goal_fields["title"].get_text() if "title" in goal_fields else name,
        goal_fields["cards"].get_texts() if "cards" in goal_fields else (),
        goal_fields["review"].get_text() if "review" in goal_fields else "",
        goal_fields.get("cards", node),
        goal_fields["lessons"].get_texts() if "lessons" in goal_fields else (),
    )
