"""Parsing of one question's YAML into a Question. The kind is inferred from its keys."""

import re
from collections.abc import Callable
from fractions import Fraction

from grader.course.yaml_file import YamlNode
from grader.study.answer_parsing import (
    AmbiguousNumberError,
    AnswerParseError,
    is_number,
    normalize_text,
    parse_exact_number,
)
from grader.study.precision import MAX_DECIMALS, infer_decimals
from grader.study.quiz.gap_syntax import has_unbalanced_gap, split_at_gaps
from grader.study.quiz.option_questions import (
    MAX_OPTIONS,
    ChoiceQuestion,
    MatchQuestion,
    MultiSelectQuestion,
    OrderQuestion,
    TrueFalseQuestion,
)
from grader.study.quiz.question import Question
from grader.study.quiz.typed_questions import (
    ExplainQuestion,
    GapQuestion,
    NumberQuestion,
    TextQuestion,
)
from grader.util.errors import UserError
from grader.util.text import format_suggestion, truncate_text

Fields = dict[str, YamlNode]

MAX_TEXT_LENGTH = 10_000

_SHARED_KEYS = ("type", "question", "explanation")
_KEYS_BY_KIND = {
    "choice": ("answer", "options", "wrong", "shuffle"),
    "several": ("answer", "options", "wrong", "shuffle"),
    "true-false": ("answer",),
    "number": ("answer", "decimals", "tolerance", "mistakes"),
    "text": ("answer", "exact", "mistakes"),
    "gap": ("exact",),
    "order": ("order",),
    "match": ("pairs", "decoys"),
    "explain": ("model_answer",),
}
CONTENT_KEYS = (
    *_SHARED_KEYS,
    *dict.fromkeys(key for keys in _KEYS_BY_KIND.values() for key in keys),
)


class AmbiguousQuestionError(UserError):
    """Options repeat, or a listed mistake is correct. A template is then drawn again."""

    def __init__(self, message: str, node: YamlNode) -> None:
        super().__init__(message, node.path, node.line)


def read_question(fields: Fields, question_node: YamlNode) -> Question:
    if "question" not in fields:
        raise question_node.create_error("this question has no text. Add 'question: ...'.")
    kind = infer_kind(fields, question_node)
    kind_keys = _KEYS_BY_KIND[kind]
    for key, node in fields.items():
        if key not in (*_SHARED_KEYS, *kind_keys):
            raise node.create_error(
                f"'{key}' has no place in a {kind} question, which takes {', '.join(kind_keys)}."
            )
    if kind != "gap" and kind_keys[0] not in fields:
        raise question_node.create_error(
            f"this {kind} question has no right answer. Add '{kind_keys[0]}: ...'."
        )
    question = _READERS[kind](_read_string(fields["question"]), fields)
    if len(question.options) > MAX_OPTIONS:
        raise question_node.create_error(f"has more than {MAX_OPTIONS} options. Remove some.")
    if "explanation" in fields and fields["explanation"].value:
        question.explanation = _read_string(fields["explanation"])
    return question


def infer_kind(fields: Fields, question_node: YamlNode) -> str:
    """Return the question's explicit `type`, or else the kind that its keys imply."""
    if "type" in fields:
        kind = re.sub("[ _/]", "-", fields["type"].get_text().lower())
        if kind not in _KEYS_BY_KIND:
            raise fields["type"].create_error(
                f"unknown type '{kind}'. {format_suggestion(kind, [*_KEYS_BY_KIND])}"
            )
        return kind
    for key, kind in (("model_answer", "explain"), ("order", "order"), ("pairs", "match")):
        if key in fields:
            return kind
    answer = fields.get("answer")
    if "options" in fields or "wrong" in fields:
        return "several" if answer and len(answer.get_items()) > 1 else "choice"
    if "decimals" in fields or "tolerance" in fields:
        return "number"
    if answer is None:
        prompt = fields["question"].get_text() if "question" in fields else ""
        if len(split_at_gaps(prompt)) > 1 or has_unbalanced_gap(prompt):
            return "gap"
        raise question_node.create_error(
            "this question has no right answer. Add 'answer:', 'order:', 'pairs:' or "
            "'model_answer:', or put a [[gap]] in its text."
        )
    if "exact" in fields or not isinstance(answer.value, str):
        return "text"
    if any(answer.value.strip().lower() in pair for pair in TrueFalseQuestion.WORDS):
        return "true-false"
    return "number" if _is_meant_as_number(answer.value) else "text"


def _is_meant_as_number(text: str) -> bool:
    try:
        parse_exact_number(text)
    except AnswerParseError as error:
        return isinstance(error, AmbiguousNumberError)
    return not re.match("0[0-9]", text)  # 010 is a code, and not ten


def _read_string(node: YamlNode) -> str:
    text = node.get_text().strip("\n").rstrip()
    if not text:
        raise node.create_error(
            "this is empty. Fill it in; text that starts with # or ! needs quotes."
        )
    if len(text) > MAX_TEXT_LENGTH:
        raise node.create_error(f"is longer than {MAX_TEXT_LENGTH:,} characters. Shorten it.")
    return text if "\n" in text else text.lstrip()


def _get_display_text(text: str) -> str:
    return text if "\n" in text else normalize_text(text)


def _read_distinct_strings(nodes: list[YamlNode]) -> tuple[str, ...]:
    """Return the texts of `nodes`. Raise AmbiguousQuestionError if two look the same."""
    texts_by_display: dict[str, str] = {}
    for node in nodes:
        text = _read_string(node)
        display_text = _get_display_text(text)
        if display_text in texts_by_display:
            message = f"'{truncate_text(text, 60)}' appears twice. Change one."
            raise AmbiguousQuestionError(message, node)
        texts_by_display[display_text] = text
    return tuple(texts_by_display.values())


def _read_feedback_entries(list_node: YamlNode | None) -> list[tuple[YamlNode, str]]:
    """Return the answer node and feedback of each entry. A plain-text entry has no feedback."""
    entries = []
    for item in list_node.get_items() if list_node else ():
        if not isinstance(item.value, dict):
            entries.append((item, ""))
            continue
        if "answer" not in map(str.casefold, item.value):
            raise item.create_error(
                "expected text, or 'answer:' with 'explanation:'. If the text holds ': ', quote it."
            )
        entry_fields = item.get_fields(("answer", "explanation"))
        entries.append(
            (
                entry_fields["answer"],
                _read_string(entry_fields["explanation"]) if "explanation" in entry_fields else "",
            )
        )
    return entries


def _read_options(prompt: str, fields: Fields) -> Question:
    answer = fields["answer"]
    if "options" in fields and "wrong" in fields:
        raise fields["wrong"].create_error("give 'options' (all of them) or 'wrong', and not both.")
    entries = _read_feedback_entries(fields.get("options") or fields.get("wrong"))
    option_nodes = [node for node, _ in entries]
    if any(node.get_text().startswith("[") for node in option_nodes):
        answer.get_alternatives()  # raises if an unquoted [0, 1] could be a single option
    options = _read_distinct_strings(
        option_nodes if "options" in fields else [*answer.get_items(), *option_nodes]
    )
    key = _read_distinct_strings(answer.get_items())
    if not key:
        raise answer.create_error("no option is right. Put the right one after 'answer:'.")
    for correct_option in key:
        if correct_option not in options:
            suggestion = format_suggestion(correct_option, [*options])
            advice = f"Repeat the right option word for word. {suggestion}"
            raise answer.create_error(
                f"no option is '{truncate_text(correct_option, 60)}'. {advice}"
            )
    if len(options) == len(key):
        raise answer.create_error("every option is right. List some others under 'wrong:'.")
    is_multi_select = infer_kind(fields, answer) == "several"
    if len(key) > 1 and not is_multi_select:
        raise answer.create_error("a choice question has one right answer. Use 'type: several'.")
    question = (MultiSelectQuestion if is_multi_select else ChoiceQuestion)(prompt, key, options)
    question.mistakes = {_read_string(node): feedback for node, feedback in entries if feedback}
    question.is_shuffled = "shuffle" not in fields or fields["shuffle"].get_boolean()
    if not question.is_shuffled and "options" not in fields:
        raise fields["shuffle"].create_error(
            "with 'wrong', the right answer would always be first. "
            "List every option in order under 'options'."
        )
    return question


def _read_true_false(prompt: str, fields: Fields) -> Question:
    answer = _read_string(fields["answer"])
    if not any(answer.lower() in pair for pair in TrueFalseQuestion.WORDS):
        raise fields["answer"].create_error(
            f"expected true or false, not '{truncate_text(answer, 40)}'."
        )
    return TrueFalseQuestion(prompt, answer)


def _read_number(prompt: str, fields: Fields) -> Question:
    answer = _read_number_text(fields["answer"])
    if "decimals" in fields and "tolerance" in fields:
        raise fields["tolerance"].create_error("give 'decimals' or 'tolerance', and not both.")
    tolerance = _read_tolerance(fields["tolerance"]) if "tolerance" in fields else None
    if "decimals" in fields:
        decimals = int(fields["decimals"].get_number(0, MAX_DECIMALS))
    else:
        decimals = 0 if tolerance is not None else infer_decimals(answer)
    return _add_mistakes(
        NumberQuestion(prompt, answer, decimals, tolerance), fields, _read_number_text
    )


def _read_tolerance(node: YamlNode) -> Fraction:
    node.get_number(0)  # refuses 5%, which could be relative or absolute
    return parse_exact_number(_read_number_text(node))


def _read_number_text(node: YamlNode) -> str:
    try:
        parse_exact_number(_read_string(node))
    except AnswerParseError as error:
        raise node.create_error(f"'{truncate_text(node.get_text(), 40)}': {error}") from None
    return normalize_text(node.get_text())


def _read_text(prompt: str, fields: Fields) -> Question:
    accepted = tuple(map(_read_string, fields["answer"].get_alternatives() or [fields["answer"]]))
    return _add_mistakes(TextQuestion(prompt, accepted, _is_exact(fields)), fields, _read_string)


def _add_mistakes(
    question: Question, fields: Fields, read_answer: Callable[[YamlNode], str]
) -> Question:
    for node, feedback in _read_feedback_entries(fields.get("mistakes")):
        wrong_answer = read_answer(node)
        if not feedback:
            raise node.create_error("a mistake needs 'answer:' and 'explanation:' lines.")
        if question.compute_credit((wrong_answer,)):
            raise AmbiguousQuestionError(
                f"the mistake '{wrong_answer}' counts as right. Change it.", node
            )
        question.mistakes.setdefault(wrong_answer, feedback)
    return question


def _is_exact(fields: Fields) -> bool:
    return "exact" in fields and fields["exact"].get_boolean()


def _read_gaps(prompt: str, fields: Fields) -> Question:
    if has_unbalanced_gap(prompt):
        raise fields["question"].create_error(
            "a gap has unbalanced brackets, so its answer would be shown. Close each [[ with ]]. "
            "An answer with an unpaired bracket needs a question with 'answer:'."
        )
    question = GapQuestion(prompt, _is_exact(fields))
    accepted = [word for gap in question.gaps for word in gap]
    if not accepted or not all(accepted):
        raise fields["question"].create_error(
            "write each gap with its answer: [[word]], [[word|other]]."
        )
    if len(question.gaps) > 1 and any(";" in word for word in accepted):
        raise fields["question"].create_error(
            "learners put ; between gaps, so no gap may hold one."
        )
    for word in accepted:
        if _is_meant_as_number(word) and not is_number(word) and not question.is_exact:
            _read_number_text(YamlNode(word, fields["question"].path, fields["question"].line))
    return question


def _read_order(prompt: str, fields: Fields) -> Question:
    # Steps that look the same get the same text, so that they are interchangeable.
    texts_by_display: dict[str, str] = {}
    steps = tuple(
        texts_by_display.setdefault(_get_display_text(text), text)
        for text in map(_read_string, fields["order"].get_items())
    )
    if len(texts_by_display) < 2:
        message = "list two or more steps that differ, in the right order."
        raise AmbiguousQuestionError(message, fields["order"])
    return OrderQuestion(prompt, steps, steps)


def _read_match(prompt: str, fields: Fields) -> Question:
    pairs = read_pairs(fields["pairs"])
    rows = _read_distinct_strings([YamlNode(row, node.path, node.line) for row, node in pairs])
    nodes_by_option = {_read_string(node): node for _, node in pairs}
    if len(nodes_by_option) < 2:
        raise AmbiguousQuestionError(
            "give two or more different 'left: right' pairs.", fields["pairs"]
        )
    decoys = fields["decoys"].get_items() if "decoys" in fields else []
    options = _read_distinct_strings([*nodes_by_option.values(), *decoys])
    key = [_read_string(node) for _, node in pairs]
    return MatchQuestion(prompt, dict(zip(rows, key, strict=True)), options[len(nodes_by_option) :])


def read_pairs(node: YamlNode) -> list[tuple[str, YamlNode]]:
    """Return the entries of a mapping, or of a list of mappings."""
    groups = node.value if isinstance(node.value, list) else [node]
    return [pair for group in groups for pair in group.get_fields().items()]


_READERS: dict[str, Callable[[str, Fields], Question]] = {
    "choice": _read_options,
    "several": _read_options,
    "true-false": _read_true_false,
    "number": _read_number,
    "text": _read_text,
    "gap": _read_gaps,
    "order": _read_order,
    "match": _read_match,
    "explain": lambda prompt, fields: ExplainQuestion(prompt, _read_string(fields["model_answer"])),
}
