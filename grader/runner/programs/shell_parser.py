"""Parses the part of the POSIX shell's language that tests use to run a program.

No real shell runs, because a command may contain text that came from a student's program.
"""

import glob
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.runner.unsupported_command import UnsupportedCommandError

_WORD_PART = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s|&;<>()'"\\`]+"""
_TOKEN_PATTERN = re.compile(
    r"[ \t]+|\\\n|#[^\n]*"
    r"|(?P<connector>&&|\|\||[;\n])|(?P<pipe>\|)"
    r"|(?P<redirection>[12]?>[>&]?|&>|0?<(?:<<)?(?![<&]))"
    rf"|(?P<word>(?:{_WORD_PART})+)|(?P<other><<|.)",
    re.DOTALL,
)
_SUBSTITUTION_PATTERN = re.compile(
    r'\\(?P<escaped>[$`"\\])|\$(?P<name>[A-Za-z_]\w*|[\d?])|\$\{(?P<braced>\w+)\}|`|\$[({$@*#!]'
)


class Redirection(NamedTuple):
    operator: str
    word: str


@dataclass
class Command:
    """Its words still have their quotes."""

    words: list[str] = field(default_factory=list)
    redirections: list[Redirection] = field(default_factory=list)


class Pipeline(NamedTuple):
    connector: str  # the ";", "&&" or "||" before it
    commands: list[Command]


def parse_command_line(text: str) -> list[Pipeline]:
    """Raise UnsupportedCommandError for syntax other than lists, pipes and redirections."""
    pipelines = [Pipeline(";", [Command()])]
    operator = ""
    for token in _TOKEN_PATTERN.finditer(text):
        command = pipelines[-1].commands[-1]
        match token.lastgroup:
            case None:
                pass
            case "word" if operator:
                command.redirections.append(Redirection(operator, token[0]))
                operator = ""
            case "word":
                command.words.append(token[0])
            case "redirection" if not operator:
                operator = token[0]
            case "pipe" if command.words and not operator:
                pipelines[-1].commands.append(Command())
            case "connector" if command.words and not operator:
                pipelines.append(Pipeline(token[0].replace("\n", ";"), [Command()]))
            case "connector" if token[0] == "\n" and not operator:
                pass
            case _:
                raise _create_syntax_error(token[0])
    if pipelines[-1] == Pipeline(";", [Command()]):
        pipelines.pop()
    if operator or not pipelines or not pipelines[-1].commands[-1].words:
        raise UnsupportedCommandError(f"runs the incomplete shell command {text!r}")
    return pipelines


def expand_word(word: str, variables: Mapping[str, str], directory: str | None = None) -> list[str]:
    """Remove quotes, substitute `variables`, and match wildcards in `directory` if it is given."""

    def substitute(match: re.Match[str]) -> str:
        if match.lastgroup is None:
            raise _create_syntax_error(match[0])
        return match["escaped"] or variables.get(match[match.lastgroup], "")

    text, pattern = "", ""
    for part in re.findall(_WORD_PART, word, re.DOTALL):
        is_quoted = part[0] in "'\"\\"
        if part[0] in "'\\":
            value = part[1:-1] if part[0] == "'" else part[1:]
        else:
            value = _SUBSTITUTION_PATTERN.sub(substitute, part[1:-1] if is_quoted else part)
        text += value
        pattern += glob.escape(value) if is_quoted else value
    if directory is not None and pattern != glob.escape(text):
        return sorted(glob.glob(pattern, root_dir=directory)) or [text]
    return [text] if text or word[0] in "'\"" else []


def _create_syntax_error(syntax: str) -> UnsupportedCommandError:
    return UnsupportedCommandError(
        f"uses {syntax!r} in a shell command, where only quotes, variables, wildcards, "
        "redirections, |, ;, && and || are supported. Pass subprocess.run a list"
    )
