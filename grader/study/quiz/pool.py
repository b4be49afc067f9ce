"""Quizzes with `draw: N`, in which each attempt asks N of the scored questions."""

from collections import Counter
from random import Random

from grader.course.yaml_file import YamlNode
from grader.study.quiz.item import QuizItem
from grader.util.text import format_count, format_score


def read_draw_count(node: YamlNode, items: list[QuizItem]) -> int | None:
    """Return the value of `draw`, or None if it selects every scored question."""
    pool = [item for item in items if item.is_scored]
    draw_count = node.get_integer(1)
    if draw_count > len(pool):
        raise node.create_error(
            f"'draw' is {draw_count}, but the quiz has "
            f"{format_count(len(pool), 'scored question')}. Lower it, or add questions."
        )
    if draw_count == len(pool):
        return None
    for item in pool:
        if item.points != pool[0].points:
            raise item.fields.get("points", item.node).create_error(
                f"'points' is {format_score(item.points)} here, but {format_score(pool[0].points)} "
                f"for the question on line {pool[0].node.line}. With 'draw', give every question "
                "the same points, so that every try has the same maximum."
            )
    return draw_count


def draw_items(items: list[QuizItem], draw_count: int, seed: int) -> list[QuizItem]:
    """Return the unscored items and `draw_count` scored ones, spread evenly over the goals.

    Answer sheets are scored by repeating this selection, so the algorithm must not change.
    It does not depend on the order of `items`, which the result keeps.
    """
    pool = [item for item in items if item.is_scored]
    pool.sort(key=lambda item: Random(f"{seed}/{item.id}/draw").random())
    goal_order = sorted(
        {item.goal for item in pool}, key=lambda goal: Random(f"{seed}/{goal}/goal").random()
    )
    goal_indexes = {goal: index for index, goal in enumerate(goal_order)}
    counts_by_goal: Counter[str] = Counter()
    priorities = {}
    for item in pool:
        priorities[item.id] = counts_by_goal[item.goal], goal_indexes[item.goal]
        counts_by_goal[item.goal] += 1
    drawn_ids = set(sorted(priorities, key=priorities.__getitem__)[:draw_count])
    return [item for item in items if item.id in drawn_ids or not item.is_scored]
