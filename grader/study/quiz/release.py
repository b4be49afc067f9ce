"""The handout form of a quiz, in which each template is replaced by all its variants.

A template's formula can be the solution to an exercise, so students must not receive it.
"""

from typing import Any

import yaml

from grader.course.yaml_file import MAX_BYTES
from grader.study.quiz.item import SETTING_KEYS, QuizItem
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.rules import RULE_KEYS


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def expand_templates(quiz: Quiz) -> bytes:
    """Return the YAML of `quiz` with every template expanded into `variants`."""
    omitted_keys = ("questions", *RULE_KEYS)  # Nothing enforces the rules in a handout.
    content = {
        key: node.to_builtins() for key, node in quiz.fields.items() if key not in omitted_keys
    }
    content["questions"] = [*map(_expand_item, quiz.items)]
    released = yaml.dump(
        content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100
    ).encode()
    if len(released) > MAX_BYTES:
        raise quiz.fields["questions"].create_error(
            "with all its draws, this is too large. Split it."
        )
    return released


def _expand_item(item: QuizItem) -> dict[str, Any]:
    # Hand-written variants are drawn too, so that an invalid one raises before it is released.
    draws = [item.draw_variant(variant)[0] for variant in range(item.variant_count)]
    if not item.is_template:
        return {key: node.to_builtins() for key, node in item.fields.items()}
    variants = [{key: node.to_builtins() for key, node in fields.items()} for fields in draws]
    shared = {
        key: value
        for key, value in variants[0].items()
        if all(variant.get(key) == value for variant in variants)
    }
    return {
        "id": item.id,
        **{key: item.fields[key].to_builtins() for key in SETTING_KEYS if key in item.fields},
        **shared,
        "variants": [
            {key: value for key, value in variant.items() if key not in shared}
            for variant in variants
        ],
    }
