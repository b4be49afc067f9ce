"""Changes to the reference's output, which show what a test accepts in its place."""

import re
from collections.abc import Callable

NUMBER_PATTERN = re.compile(r"(?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?")
TOKEN_PATTERN = re.compile(rf"{NUMBER_PATTERN.pattern}|[^\W\d_]+")
_SHIFTED_DIGITS = str.maketrans("0123456789", "5678901234")


def _corrupt_token(token: str) -> str:
    return token.translate(_SHIFTED_DIGITS) if NUMBER_PATTERN.fullmatch(token) else "zq"


def _reverse_tokens(text: str) -> str:
    tokens = TOKEN_PATTERN.findall(text)
    return TOKEN_PATTERN.sub(lambda _: tokens.pop(), text)


# A test that passes one of these checks only a part of the output.
PARTIAL_MUTATIONS: dict[str, Callable[[str], str]] = {
    "prefix": lambda text: f"Zq {text}",
    "first_line": lambda text: f"Zq\n{text}",
    "suffix": lambda text: f"{text.rstrip()} zq\n",
    "last_line": lambda text: f"{text}Zq\n",
    "words": lambda text: re.sub(r"[^\W\d_]+", "zq", text),
    "digits": lambda text: text.translate(_SHIFTED_DIGITS),
}
TOKEN_MUTATIONS: dict[str, Callable[[str], str]] = {
    "case": str.swapcase,
    "line_order": lambda text: "".join(f"{line}\n" for line in text.splitlines()[::-1]),
    "token_order": _reverse_tokens,
}
FORMAT_MUTATIONS: dict[str, Callable[[str], str]] = {
    "final_newline": lambda text: text[:-1] if text.endswith("\n") else f"{text}\n",
    "line_ends": lambda text: text.replace("\n", " \n"),
    "blank_lines": lambda text: text.replace("\n", "\n\n"),
    "spacing": lambda text: text.replace(" ", "  "),
    "line_breaks": lambda text: re.sub(r" |\n(?=.)", lambda m: " \n"[m[0] == " "], text, count=1),
    "punctuation": lambda text: re.sub(r"[^\w\s\0-](?!\d)", "", text),
    "number_format": lambda text: NUMBER_PATTERN.sub(
        lambda match: match[0] + ("0" if "." in match[0] else ".0"), text
    ),
}


def mutate_output(text: str, mutation: str | int) -> str:
    """`mutation` is a mutation's name, or the index of the token to corrupt."""
    if isinstance(mutation, str):
        mutations = PARTIAL_MUTATIONS | TOKEN_MUTATIONS | FORMAT_MUTATIONS
        return mutations.get(mutation, str)(text)
    for match in [*TOKEN_PATTERN.finditer(text)][mutation : mutation + 1 or None]:
        return text[: match.start()] + _corrupt_token(match[0]) + text[match.end() :]
    return text
