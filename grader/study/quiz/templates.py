"""Parameterized questions: drawing the values and rendering them into the question."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

import jinja2
from jinja2 import nodes

from grader.course.yaml_file import YamlNode
from grader.study.answer_parsing import is_number
from grader.study.precision import (
    DEFAULT_DECIMALS,
    count_significant_digits,
    get_default_decimals,
    parse_face_value,
)
from grader.study.quiz.question import Question
from grader.study.quiz.question_parser import (
    MAX_TEXT_LENGTH,
    AmbiguousQuestionError,
    Fields,
    infer_kind,
    read_pairs,
    read_question,
)
from grader.study.quiz.template_functions import create_template_functions
from grader.study.quiz.template_limits import BoundedSandbox, TemplateLimitError
from grader.util.errors import UserError
from grader.util.log import log_and_suppress

MAX_DRAW_ATTEMPTS = 500

# Float cancellation leaves a tiny value with many digits: 0.1 + 0.2 - 0.3 is 5.5511151231258e-17.
_MAX_RESIDUE = 1e-10
_MIN_RESIDUE_DIGITS = 10
_MIN_ORDINARY_KEY = 1e-6
_SAMPLE_SIZE = 20

_RANGE = re.compile(r"(-?[0-9]{1,15}) *(?:\.\.|to) *(-?[0-9]{1,15})")
_FOR_EACH = re.compile(r" for (\w+(?:, *\w+)*) in ")


class _RejectedValuesError(UserError):
    """The drawn values are unusable, but another draw may succeed."""


class QuestionTemplate:
    def __init__(
        self, question_node: YamlNode, content: Fields, values: YamlNode, require: YamlNode | None
    ) -> None:
        self._question_node = question_node
        self._content = content
        self._values = read_pairs(values)
        self._conditions = require.get_items() if require else []
        self._sandbox = BoundedSandbox()
        self._compiled: dict[tuple[str, bool], jinja2.Template] = {}
        for name, node in self._values:
            if not name.isidentifier():
                raise node.create_error(f"'{name}' cannot name a value. Use letters, digits and _.")

    def draw_question(self, seed: str) -> tuple[Fields, Question]:
        """Draw until the values meet every condition and the question has a single answer."""
        functions = create_template_functions(Random(seed))
        self._sandbox.work = 0
        for _ in range(MAX_DRAW_ATTEMPTS):
            try:
                fields = self._render_fields(self._draw_values(functions))
                question = read_question(fields, self._question_node)
                self._check_steps_distinct(question)
                return fields, question
            except (_RejectedValuesError, AmbiguousQuestionError) as error:
                reason = error
        raise UserError(f"{reason} None of {MAX_DRAW_ATTEMPTS} draws had a single answer.")

    def _check_steps_distinct(self, question: Question) -> None:
        """Reject a draw in which different lines of `order` render as the same text."""
        node = self._content.get("order")
        if node and len(set(question.options)) < len(set(node.get_texts())):
            raise AmbiguousQuestionError("two of these come out the same. Change one.", node)

    def _draw_values(self, functions: dict[str, Any]) -> dict[str, Any]:
        variables = dict(functions)
        for name, node in self._values:
            with _report_errors_at(node):
                variables[name] = self._draw_value(node, variables, functions)
        for node in self._conditions:
            with _report_errors_at(node):
                is_satisfied = bool(self._evaluate(node.get_text(), variables))
            if not is_satisfied:
                raise _RejectedValuesError("this does not hold. Loosen it.", node.path, node.line)
        return variables

    def _draw_value(
        self, node: YamlNode, variables: dict[str, Any], functions: dict[str, Any]
    ) -> Any:
        """Evaluate one entry of `values`: a list, a range, a comprehension or an expression."""
        if isinstance(node.value, list):
            return _parse_scalar(functions["pick"](node.get_texts()))
        text = " ".join(node.get_text().split("\n")).strip()
        if bounds := _RANGE.fullmatch(text):
            return functions["integer"](*map(int, bounds.groups()))
        if len(parts := _FOR_EACH.split(text)) != 3:
            return self._evaluate(text, variables)
        expression, targets, source = parts[0], re.split(", *", parts[1]), parts[2]
        rows = [row if len(targets) > 1 else [row] for row in self._evaluate(source, variables)]
        return self._sandbox.check_value(
            self._evaluate(expression, variables | dict(zip(targets, row, strict=True)))
            for row in rows
        )

    def _render_fields(self, variables: dict[str, Any]) -> Fields:
        fields = {key: self._render_node(node, variables) for key, node in self._content.items()}
        # The precision must not be inferred from a computed key's digits, which would leak them.
        states_precision = "decimals" in fields or "tolerance" in fields
        is_computed = "answer" in fields and fields["answer"].value != self._content["answer"].value
        if (
            is_computed
            and not states_precision
            and infer_kind(fields, self._question_node) == "number"
        ):
            decimals = self._choose_decimals(fields["answer"].get_text())
            fields["decimals"] = YamlNode(
                str(decimals), self._question_node.path, self._question_node.line
            )
        return fields

    def _choose_decimals(self, answer: str) -> int:
        value = parse_face_value(answer) if is_number(answer) else Fraction(0)
        may_be_residue = (
            abs(value) < _MAX_RESIDUE and count_significant_digits(value) >= _MIN_RESIDUE_DIGITS
        )
        if may_be_residue and self._has_ordinary_keys:
            return DEFAULT_DECIMALS
        return get_default_decimals(value)

    @cached_property
    def _has_ordinary_keys(self) -> bool:
        """Whether some draw's key is 0 or of ordinary size, so that a tiny key is float error."""
        functions = create_template_functions(Random(0))
        saved_work = self._sandbox.work
        answers = []
        for _ in range(_SAMPLE_SIZE):
            self._sandbox.work = 0
            with log_and_suppress(_RejectedValuesError, action="draw a sample key"):
                variables = self._draw_values(functions)
                answers.append(self._render_node(self._content["answer"], variables).get_text())
        self._sandbox.work = saved_work
        keys = map(parse_face_value, filter(is_number, answers))
        return any(not 0 < abs(key) < _MIN_ORDINARY_KEY for key in keys)

    def _render_node(self, node: YamlNode, variables: dict[str, Any]) -> YamlNode:
        value: str | list[YamlNode] | dict[str, YamlNode]
        if isinstance(node.value, str):
            value = self._render_text(node.value, node, variables)
        elif isinstance(node.value, list):
            value = [self._render_node(item, variables) for item in node.value]
        else:
            value = {
                self._render_text(key, item, variables): self._render_node(item, variables)
                for key, item in node.value.items()
            }
            if len(value) < len(node.value):
                raise AmbiguousQuestionError("two of these come out the same. Change one.", node)
        rendered = YamlNode(value, node.path, node.line)
        rendered.is_list_literal = node.is_list_literal
        return rendered

    def _render_text(self, source: str, node: YamlNode, variables: dict[str, Any]) -> str:
        with _report_errors_at(node):
            self._sandbox.check_value(None)  # literal text also counts as work
            if "{{" not in source and "{%" not in source:
                return source
            text = ""
            for piece in self._compile(source, as_expression=False).generate(variables):
                text += piece
                if len(text) > MAX_TEXT_LENGTH:
                    raise TemplateLimitError(f"it gives more than {MAX_TEXT_LENGTH:,} characters")
            return text

    def _evaluate(self, expression: str, variables: dict[str, Any]) -> Any:
        module = self._compile(expression, as_expression=True).make_module(variables)
        result = vars(module)["result"]
        if isinstance(result, jinja2.Undefined):
            str(result)  # raises, with the missing name
        return result

    def _compile(self, source: str, as_expression: bool) -> jinja2.Template:
        if (source, as_expression) not in self._compiled:
            if len(source) > MAX_TEXT_LENGTH:
                raise TemplateLimitError(f"it is longer than {MAX_TEXT_LENGTH:,} characters")
            expression = re.sub(r"(?s)^\{\{(.*)\}\}$", r"\1", source.strip())
            tree = self._sandbox.parse(
                f"{{% set result = {expression} %}}" if as_expression else source
            )
            _reject_negated_power(tree, source)
            instrumented = self._sandbox.instrument(tree)
            self._compiled[source, as_expression] = self._sandbox.from_string(instrumented)
        return self._compiled[source, as_expression]


def _reject_negated_power(tree: nodes.Template, source: str) -> None:
    """Raise ValueError for -x ** 2, which Jinja2, unlike Python, parses as (-x) ** 2."""
    negated_count = sum(isinstance(power.left, nodes.Neg) for power in tree.find_all(nodes.Pow))
    if negated_count > len(re.findall(r"\( *-[\w. ]+\) *\*\*", source)):
        raise ValueError("-x ** 2 can be read two ways. Write -(x ** 2) or (-x) ** 2")


def _parse_scalar(text: str) -> int | float | str:
    if re.fullmatch(r"-?(?:0|[1-9][0-9]{0,15})(\.[0-9]+)?", text):
        return float(text) if "." in text else int(text)
    return text


@contextmanager
def _report_errors_at(node: YamlNode) -> Iterator[None]:
    """Convert any exception from a template expression to a UserError at the line of `node`."""
    try:
        yield
    except UserError:
        raise
    except ZeroDivisionError:
        raise _RejectedValuesError("this divides by zero.", node.path, node.line) from None
    except jinja2.UndefinedError as error:
        advice = "Name it under 'values:', above its first use; put words in quotes."
        raise node.create_error(f"{error}. {advice}") from None
    except jinja2.TemplateSyntaxError as error:
        advice = "A power is written **." if "'^'" in str(error) else "Check its spelling."
        reason = str(error.message).removesuffix(".")
        raise node.create_error(f"this template cannot be read ({reason}). {advice}") from None
    except Exception as error:
        raise node.create_error(f"this template cannot be filled in: {error}.") from None
