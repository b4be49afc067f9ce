"""The question types that are answered with free text."""

import re
from decimal import Decimal
from fractions import Fraction

from grader.study.answer_parsing import (
    AmbiguousNumberError,
    AnswerParseError,
    is_number,
    normalize_phrase,
    normalize_text,
    parse_exact_number,
)
from grader.study.brackets import split_outside_brackets, strip_enclosing_brackets
from grader.study.precision import (
    MAX_FIXED_DECIMALS,
    format_number,
    get_exponent,
    get_rounding_error,
    get_unit,
    is_equal_number,
    is_numeric_key,
    parse_face_value,
    round_half_up,
)
from grader.study.quiz.gap_syntax import replace_gaps, split_at_gaps
from grader.study.quiz.question import Question, Response
from grader.study.value_matching import is_equal_value
from grader.util.log import log_and_suppress, log_exception
from grader.util.text import format_count


class TypedQuestion(Question):
    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        return (text.strip(),)

    def is_valid_response(self, response: Response) -> bool:
        return len(response) == 1


class NumberQuestion(TypedQuestion):
    """A numeric answer. If `is_percentage`, the key and precision are in percentage points."""

    kind = "number"

    def __init__(self, prompt: str, answer: str, decimals: int, tolerance: Fraction | None) -> None:
        super().__init__(prompt)
        self.answer = answer
        self.value = parse_face_value(answer)
        asks_percent = re.search(r"(?i)\b(?:what|which|as an?|in) per ?cent", prompt)
        self.is_percentage = answer.endswith("%") or bool(asks_percent and abs(self.value) > 1)
        self.decimals = decimals
        self.stated_tolerance = tolerance
        if tolerance is None:
            is_whole = decimals == 0 and self.value.denominator == 1
            tolerance = Fraction(0) if is_whole else get_unit(decimals) / 2
        self.tolerance = max(tolerance, get_rounding_error(answer.removesuffix("%")))
        figures = decimals + get_exponent(self.value) + 1
        is_scientific = decimals > MAX_FIXED_DECIMALS and self.value and figures > 0
        self.significant_figures = figures if is_scientific else None

    def is_key_negligible(self) -> bool:
        """Return whether the precision is so coarse that a nonzero key cannot be told from 0."""
        # 1 +/- 2 is a plausible range, so a tolerance has to exceed the key by a factor of ten.
        limit = self.tolerance / (1 if self.stated_tolerance is None else 10)
        return 0 < abs(self.value) < limit

    def describe_precision(self) -> str:
        if self.stated_tolerance is not None:
            return f"Answer to within {format_number(self.stated_tolerance)}"
        if self.significant_figures:
            return f"Answer to {format_count(self.significant_figures, 'significant figure')}"
        if self.decimals == 0:
            return "Answer with a whole number"
        return f"Answer to {format_count(self.decimals, 'decimal place')}"

    def get_instruction(self) -> str:
        if self.is_percentage:
            return f"{self.describe_precision()}, in per cent."
        return f"{self.describe_precision()}{', or with a fraction' if self.decimals else ''}."

    def get_fingerprint_parts(self) -> list[str]:
        # Stored fingerprints hold the tolerance as a float.
        tolerance = None if self.stated_tolerance is None else float(self.stated_tolerance)
        precision = self.describe_precision() if self.significant_figures else str(self.decimals)
        return [*super().get_fingerprint_parts(), precision, str(tolerance)]

    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        parse_exact_number(text)
        return super().parse_response(text, options_by_label)

    def is_valid_response(self, response: Response) -> bool:
        return super().is_valid_response(response) and is_number(response[0])

    def compute_credit(self, response: Response) -> float:
        return float(self._is_within_tolerance(response[0], self.value, self.tolerance))

    def format_solution(self) -> str:
        rounded = round_half_up(self.value, self.decimals)
        if self.stated_tolerance is not None or rounded == self.value:
            return self.answer
        text = format_number(rounded)
        if not self.significant_figures:
            text = f"{Decimal(text):.{self.decimals}f}"
        return text + "%" * self.is_percentage

    def get_feedback(self, response: Response) -> list[str]:
        if self.compute_credit(response):
            return []
        for mistake, feedback in self.parse_mistake_values().items():
            if self._is_within_tolerance(response[0], mistake, self.tolerance):
                return [feedback]
        if self._is_within_tolerance(
            response[0], self.value, min(10 * self.tolerance, abs(self.value) / 20)
        ):
            return ["That is close, but not to the precision asked for. Round only at the end."]
        return []

    def parse_mistake_values(self) -> dict[Fraction, str]:
        """Return the feedback of each listed mistake, by numeric value."""
        read_value = parse_face_value if self.is_percentage else parse_exact_number
        return {read_value(mistake): feedback for mistake, feedback in self.mistakes.items()}

    def _is_within_tolerance(self, text: str, target: Fraction, tolerance: Fraction) -> bool:
        number = parse_exact_number(text)
        interpretations = [number * 100, parse_face_value(text)] if self.is_percentage else [number]
        return any(abs(value - target) <= tolerance for value in interpretations)


class TextQuestion(TypedQuestion):
    kind = "text"

    def __init__(self, prompt: str, accepted: tuple[str, ...], is_exact: bool) -> None:
        super().__init__(prompt)
        self.accepted = accepted
        self.is_exact = is_exact

    def get_instruction(self) -> str:
        return "Type it exactly." if self.is_exact else "Type a word or a short phrase."

    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        return (_respell_as_key(text.strip(), (*self.accepted, *self.mistakes), self.is_exact),)

    def compute_credit(self, response: Response) -> float:
        return float(
            any(_is_match(response[0], expected, self.is_exact) for expected in self.accepted)
        )

    def format_solution(self) -> str:
        return self.accepted[0]

    def get_feedback(self, response: Response) -> list[str]:
        return [
            feedback
            for mistake, feedback in self.mistakes.items()
            if _is_match(response[0], mistake, self.is_exact)
        ]


class GapQuestion(TypedQuestion):
    kind = "gap"

    def __init__(self, source: str, is_exact: bool) -> None:
        self.source = source
        self.is_exact = is_exact
        self.gaps = [
            tuple(map(str.strip, split_outside_brackets(gap, "|")))
            for gap in split_at_gaps(source)[1::2]
        ]
        blanks = [f"__({index + 1})__" for index in range(len(self.gaps))]
        super().__init__(replace_gaps(source, ["_____"] if len(blanks) == 1 else blanks))

    def get_instruction(self) -> str:
        if len(self.gaps) == 1:
            return "Type what goes in the gap."
        return f"Type what goes in the {len(self.gaps)} gaps, with ; between them."

    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        parts = self._split_response(text, first_keys=self.gaps[0])
        for part, accepted in zip(parts, self.gaps, strict=True):
            if not self.is_exact and all(map(is_number, accepted)):
                parse_exact_number(part)  # raises if a numeric gap gets a non-number
        return self._respell_parts(parts)

    def parse_secret_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        """Accept a word in a numeric gap, since a refusal would show that the key is a number."""
        parts = self._split_response(text, first_keys=())
        for part in () if self.is_exact else parts:
            _reject_ambiguous_number(part)
        with log_and_suppress(AnswerParseError, action="split an answer with its brackets"):
            parts = self._split_response(text, first_keys=self.gaps[0])
        return self._respell_parts(parts)

    def _respell_parts(self, parts: Response) -> Response:
        return tuple(
            _respell_as_key(part, accepted, self.is_exact)
            for part, accepted in zip(parts, self.gaps, strict=True)
        )

    def _split_response(self, text: str, first_keys: tuple[str, ...]) -> Response:
        """Return one part for each gap. "(1, 2.5)" loses its brackets, unless a key has them."""
        if len(self.gaps) > 1:
            text = normalize_text(text)
            for brackets in ("()", "[]"):
                if not any(key.startswith(brackets[0]) for key in first_keys):
                    text = strip_enclosing_brackets(text, brackets)
        if ";" in text:
            separators = [";"]
        elif "," in text:
            separators = [", ", ","]
        else:
            separators = [" "]
        splits = [[text], *(normalize_text(text).split(separator) for separator in separators)]
        for parts in splits:
            response = tuple(part.strip() for part in parts if part.strip())
            if self.is_valid_response(response):
                return response
        raise AnswerParseError(self.get_instruction())

    def is_valid_response(self, response: Response) -> bool:
        return len(response) == len(self.gaps)

    def compute_credit(self, response: Response) -> float:
        matches = [
            any(_is_match(part, expected, self.is_exact) for expected in accepted)
            for part, accepted in zip(response, self.gaps, strict=True)
        ]
        return sum(matches) / len(matches)

    def format_solution(self) -> str:
        return "; ".join(accepted[0] for accepted in self.gaps)


class ExplainQuestion(TypedQuestion):
    """A question that the student assesses against the model answer. It earns no points."""

    kind = "explain"

    def __init__(self, prompt: str, model_answer: str) -> None:
        super().__init__(prompt)
        self.model_answer = model_answer

    def get_instruction(self) -> str:
        return "Answer in your own words, on one line. You will mark this one yourself."

    def compute_credit(self, response: Response) -> float:
        return 0.0

    def format_solution(self) -> str:
        return self.model_answer


def _reject_ambiguous_number(text: str) -> None:
    try:
        parse_exact_number(text)
    except AmbiguousNumberError:
        raise
    except AnswerParseError:
        log_exception("read an answer as a number")


def _respell_as_key(text: str, keys: tuple[str, ...], is_exact: bool) -> str:
    """Return the key that is the same quantity or tuple as `text`, or else `text`.

    This is part of parsing and not of scoring, so that a stored response keeps its score.
    """
    if is_exact or any(_is_match(text, key, is_exact) for key in keys):
        return text
    return next((key for key in keys if is_equal_value(text, key)), text)


def _is_match(actual: str, expected: str, is_exact: bool) -> bool:
    if is_exact:
        return normalize_text(actual) == normalize_text(expected)
    if is_number(actual) and is_numeric_key(expected):
        return is_equal_number(actual, expected)
    return normalize_phrase(actual) == normalize_phrase(expected)
