"""`QuizItem`: one entry of a quiz, with its settings and its variants."""

import re
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from grader.course.yaml_file import YamlNode
from grader.study.quiz.option_questions import SelectionQuestion
from grader.study.quiz.question import Question, compute_digest
from grader.study.quiz.question_parser import CONTENT_KEYS, Fields, read_question
from grader.study.quiz.typed_questions import NumberQuestion
from grader.util.text import truncate_text

if TYPE_CHECKING:
    from grader.study.quiz.templates import QuestionTemplate

# A template has a fixed set of numbered variants, so that `verify` can check all of them, a
# handout can include all of them, and an answer sheet can refer to one by its number.
TEMPLATE_VARIANT_COUNT = 40

SETTING_KEYS = ("id", "goal", "points", "earlier_answers")

_DRAWING_KEYS = ("values", "require", "variants")


class QuizItem:
    """One entry under `questions`: a fixed question, a list of variants, or a template."""

    def __init__(self, node: YamlNode, shuffles_by_default: bool) -> None:
        fields = node.get_fields((*SETTING_KEYS, *CONTENT_KEYS, *_DRAWING_KEYS))
        self.node = node
        self.fields = fields
        self._shuffles_by_default = shuffles_by_default
        self.content = {key: fields[key] for key in fields if key in CONTENT_KEYS}
        self.variants = fields["variants"].get_items() if "variants" in fields else []
        self.is_template = "values" in fields
        self.goal = fields["goal"].get_text() if "goal" in fields else ""
        self.earlier_answers = _read_earlier_answers(fields)
        self._variant_cache: dict[int, tuple[Fields, Question]] = {}
        self._check_drawing_keys()
        first_content = self.content | (
            self.variants[0].get_fields(CONTENT_KEYS) if self.variants else {}
        )
        self.id = _read_id(fields, first_content)
        self.is_scored = "model_answer" not in first_content
        if "points" in fields and not self.is_scored:
            raise fields["points"].create_error(
                "learners mark this one themselves. Remove 'points'."
            )
        self.points = (
            fields["points"].get_number(0.01, 1000) if "points" in fields else float(self.is_scored)
        )
        if not self.is_template:
            self.draw_question(0)

    @property
    def variant_count(self) -> int:
        return TEMPLATE_VARIANT_COUNT if self.is_template else len(self.variants) or 1

    def select_variant(self, seed: int) -> int:
        """Return the variant for `seed`. Consecutive seeds cycle through all variants."""
        return (seed + int(compute_digest(self.id), 16)) % self.variant_count

    def draw_question(self, variant: int) -> Question:
        return self.draw_variant(variant)[1]

    def draw_variant(self, variant: int) -> tuple[Fields, Question]:
        """Return the rendered fields of `variant` and the question built from them (cached)."""
        if variant not in self._variant_cache:
            fields, question = self._build_variant(variant)
            self._check_precision(fields, question)
            uses_default = "options" in fields and "shuffle" not in fields
            if uses_default and isinstance(question, SelectionQuestion):
                question.is_shuffled = self._shuffles_by_default
            self._variant_cache[variant] = fields, question
        return self._variant_cache[variant]

    def _check_precision(self, fields: Fields, question: Question) -> None:
        """Raise UserError if the precision accepts 0 for the nonzero key of every variant."""
        others = (self._build_variant(variant)[1] for variant in range(self.variant_count))
        if all(
            isinstance(candidate, NumberQuestion) and candidate.is_key_negligible()
            for candidate in chain([question], others)
        ):
            key = "tolerance" if "tolerance" in fields else "decimals"
            answer = truncate_text(fields["answer"].get_text(), 40)
            raise fields.get(key, self.node).create_error(
                f"this '{key}' accepts 0 for the answer {answer}. "
                "It is absolute, not relative to the answer. Remove it, or make it finer."
            )

    def _build_variant(self, variant: int) -> tuple[Fields, Question]:
        if self.is_template:
            return self._template.draw_question(f"{self.id}/{variant}")
        variant_node = self.variants[variant] if self.variants else self.node
        fields = self.content | (variant_node.get_fields(CONTENT_KEYS) if self.variants else {})
        question = read_question(fields, variant_node)
        if ("model_answer" in fields) == self.is_scored:
            raise variant_node.create_error(
                "either all variants have a 'model_answer', or none has."
            )
        return fields, question

    @cached_property
    def _template(self) -> "QuestionTemplate":
        from grader.study.quiz.templates import QuestionTemplate

        return QuestionTemplate(
            self.node, self.content, self.fields["values"], self.fields.get("require")
        )

    def _check_drawing_keys(self) -> None:
        if self.is_template and self.variants:
            raise self.fields["variants"].create_error("give 'values' or 'variants', and not both.")
        if self.is_template or self.variants:
            return
        if "require" in self.fields:
            raise self.fields["require"].create_error(
                "'require' needs 'values:' to draw. Add them."
            )
        for node in self.content.values():
            if isinstance(node.value, str) and re.search(r"\{\{ [^{}]+ \}\}", node.value):
                raise node.create_error(
                    "{{ ... }} needs 'values:' to fill it. To show braces, drop the inner spaces."
                )


def _read_id(fields: Fields, content: Fields) -> str:
    """Return the item's `id`, or a digest of its question text if it has none."""
    if "id" not in fields:
        text = content["question"].get_text() if "question" in content else ""
        return "q-" + compute_digest(" ".join(text.split()))
    if not re.fullmatch(r"\w[\w .-]{0,79}", fields["id"].get_text()):
        raise fields["id"].create_error(
            "an id is up to 80 letters, digits and dashes, such as gini-1."
        )
    return fields["id"].get_text()


def _read_earlier_answers(fields: Fields) -> str:
    if (node := fields.get("earlier_answers")) is None:
        return ""
    if node.get_text().lower() not in ("mark", "credit"):
        raise node.create_error(
            f"expected mark or credit, not '{truncate_text(node.get_text(), 40)}'."
        )
    return node.get_text().lower()
