"""The question types that are answered by selecting options."""

import re
from random import Random
from string import ascii_lowercase

from grader.study.answer_parsing import AnswerParseError, normalize_text
from grader.study.quiz.question import Question, Response, shuffle_items

MAX_OPTIONS = len(ascii_lowercase)

# An option that refers to the others, such as "none of the above" or "both of these".
_CATCH_ALL_OPTION = re.compile(
    r"(?:both|neither|(?:all|any|both|either|neither|none)(?: (?:one|two|three|four|five))?(?: of)?"
    r" (?:the )?"
    r"(?:above|these|them|those|others?|preceding|previous|listed|options|answers|choices)"
    r"(?: (?:options|answers|choices|statements|above|listed))*)"
    r"(?: (?:is|are) (?:correct|right|true)| appl(?:y|ies))?[.!]?"
)


class OptionQuestion(Question):
    def __init__(self, prompt: str, key: tuple[str, ...], options: tuple[str, ...]) -> None:
        super().__init__(prompt)
        self.key = key
        self.options = options

    @property
    def labels(self) -> list[str]:
        """The option labels: letters, or numbers if any option is itself a single letter."""
        if any(re.fullmatch("[a-zA-Z]", option) for option in self.options):
            return [str(index + 1) for index in range(len(self.options))]
        return [*ascii_lowercase[: len(self.options)]]

    @property
    def label_name(self) -> str:
        return "letter" if self.labels[0] == "a" else "number"

    def shuffle_options(self, random: Random) -> dict[str, str]:
        return dict(zip(self.labels, shuffle_items(self.options, random), strict=True))

    def is_valid_response(self, response: Response) -> bool:
        return set(response) <= set(self.options)

    def format_solution(self) -> str:
        return self.format_response(self.key)

    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        for parts in ([text], text.strip("; ").split(";"), self._split_labels(text)):
            selected = tuple(
                option for part in parts if (option := _resolve_option(part, options_by_label))
            )
            if selected and len(selected) == len(parts) and self.is_valid_response(selected):
                return selected
        last_label = [*options_by_label][-1]
        raise AnswerParseError(
            f"{self.get_instruction()} They run from {self.labels[0]} to {last_label}."
        )

    def _split_labels(self, text: str) -> list[str]:
        """Split `text` into labels. With fewer than 10 options, "abc" is three labels."""
        words = [word for word in re.findall(r"\w+", normalize_text(text).lower()) if word != "and"]
        return [*words[0]] if len(words) == 1 and len(self.options) < 10 else words


class SelectionQuestion(OptionQuestion):
    """A question whose response is a subset of the options."""

    is_shuffled = True

    @property
    def has_fixed_positions(self) -> bool:
        return not self.is_shuffled or any(map(_get_position_rank, self.options))

    def shuffle_options(self, random: Random) -> dict[str, str]:
        """Return the options by label: as written, or shuffled with the catch-all ones last."""
        options = [*self.options]
        if self.is_shuffled:
            options = sorted(shuffle_items(options, random), key=_get_position_rank)
        return dict(zip(self.labels, options, strict=True))


class ChoiceQuestion(SelectionQuestion):
    kind = "choice"

    def get_instruction(self) -> str:
        return f"Type one {self.label_name}."

    def is_valid_response(self, response: Response) -> bool:
        return len(response) == 1 and super().is_valid_response(response)

    def compute_credit(self, response: Response) -> float:
        return float(response == self.key)


class MultiSelectQuestion(SelectionQuestion):
    kind = "several"

    def get_instruction(self) -> str:
        return f"Type the {self.label_name}s of all that apply."

    def compute_credit(self, response: Response) -> float:
        """Return the fraction of correct options selected, minus that of incorrect ones."""
        correct, incorrect = set(self.key), set(self.options) - set(self.key)
        selected = set(response)
        reward = len(selected & correct) / len(correct)
        penalty = len(selected & incorrect) / len(incorrect)
        return max(0.0, reward - penalty)

    def format_response(self, response: Response) -> str:
        return "\n".join(f"- {option}" for option in response)

    def get_feedback(self, response: Response) -> list[str]:
        return [
            f'"{option}": {feedback}'
            for option, feedback in self.mistakes.items()
            if option in response
        ]


class ArrangementQuestion(OptionQuestion):
    """A question with one option per position. Each correct position earns an equal share."""

    def shuffle_options(self, random: Random) -> dict[str, str]:
        """Return the options by label, never in the order of the key."""
        while True:
            options_by_label = self.shuffle_secret_options(random)
            if tuple(options_by_label.values())[: len(self.key)] != self.key:
                return options_by_label

    def shuffle_secret_options(self, random: Random) -> dict[str, str]:
        """Return any order. Of two options, "never the key's order" would reveal the key."""
        return super().shuffle_options(random)

    def is_valid_response(self, response: Response) -> bool:
        return len(response) == len(self.key) and super().is_valid_response(response)

    def compute_credit(self, response: Response) -> float:
        matches = [actual == expected for actual, expected in zip(response, self.key, strict=True)]
        return sum(matches) / len(matches)


class OrderQuestion(ArrangementQuestion):
    kind = "order"

    def get_instruction(self) -> str:
        return f"Type all {len(self.key)} {self.label_name}s in the right order, first to last."

    def is_valid_response(self, response: Response) -> bool:
        return sorted(response) == sorted(self.options)

    def format_response(self, response: Response) -> str:
        return "\n".join(f"{position}. {step}" for position, step in enumerate(response, 1))


class MatchQuestion(ArrangementQuestion):
    kind = "match"

    def __init__(self, prompt: str, pairs: dict[str, str], decoys: tuple[str, ...]) -> None:
        key = tuple(pairs.values())
        super().__init__(prompt, key, (*dict.fromkeys(key), *decoys))
        self.rows = tuple(pairs)

    def get_instruction(self) -> str:
        return f"Type {len(self.rows)} {self.label_name}s, one for each row in turn."

    def format_response(self, response: Response) -> str:
        pairs = zip(self.rows, response, strict=True)
        return "\n".join(f"- {row} -> {option}" for row, option in pairs)

    def _split_labels(self, text: str) -> list[str]:
        numbered = re.findall(r"([0-9]{1,2})\W*([a-z])", normalize_text(text).lower())
        if not numbered:
            return super()._split_labels(text)
        pairs = sorted((int(row), label) for row, label in numbered)  # as in "2a 1b 3c"
        is_complete = [row for row, _ in pairs] == [*range(1, len(self.rows) + 1)]
        return [label for _, label in pairs] if is_complete else []


class TrueFalseQuestion(Question):
    kind = "true-false"
    WORDS = (("true", "false"), ("yes", "no"))

    def __init__(self, prompt: str, answer: str) -> None:
        super().__init__(prompt)
        self.answer = answer
        self.words = next(pair for pair in self.WORDS if answer.lower() in pair)
        self.is_true = answer.lower() == self.words[0]

    def get_instruction(self) -> str:
        return f"Type {' or '.join(self.words)}."

    def parse_response(self, text: str, options_by_label: dict[str, str]) -> Response:
        normalized = normalize_text(text).lower().removesuffix(".")
        for pair in self.WORDS:
            for word, meaning in zip(pair, ("true", "false"), strict=True):
                if normalized in (word, word[0]):
                    return (meaning,)
        raise AnswerParseError(self.get_instruction())

    def is_valid_response(self, response: Response) -> bool:
        return response in (("true",), ("false",))

    def compute_credit(self, response: Response) -> float:
        return float((response == ("true",)) == self.is_true)

    def format_solution(self) -> str:
        return self.answer


def _get_position_rank(option: str) -> int:
    """Return 0 for an ordinary option, 1 for one like "all of the above", and 2 for a negation."""
    text = normalize_text(option).casefold()
    if not _CATCH_ALL_OPTION.fullmatch(text):
        return 0
    return 2 if text.startswith(("none", "neither")) else 1


def _resolve_option(text: str, options_by_label: dict[str, str]) -> str | None:
    """Return the option whose label, or else whose text, is `text`."""
    normalized = normalize_text(text)
    if option := options_by_label.get(normalized.lower().strip("(). ")):
        return option
    for normalize_case in (str, str.casefold):
        candidates = {
            option
            for option in options_by_label.values()
            if normalize_case(normalize_text(option)) == normalize_case(normalized)
        }
        if len(candidates) == 1:
            return candidates.pop()
    return None
