"""Finds beginners' errors in the source of a solution that failed its tests."""

import ast
import re
from typing import NamedTuple

from grader.feedback.signatures import (
    Signature,
    get_signature,
    has_return_value,
    is_print_call,
    iter_own_statements,
    parse_or_empty,
)
from grader.results.messages import PRINT_IS_NOT_RETURN, format_source_location
from grader.results.models import TestResult
from grader.util.notebooks.source_map import find_origin, is_converted
from grader.util.source import FunctionNode, find_functions, is_unimplemented, parse_source
from grader.util.text import escape_unprintable, find_nearest_name, truncate_text

# The starts of CPython's messages for missing punctuation. It has no error codes.
_PUNCTUATION_ERRORS = ("invalid syntax", "expected", "unterminated", "unmatched", "closing", "'")


class Diagnostic(NamedTuple):
    function: str
    message: str
    is_callable: bool = True  # whether the function has code that an example could call
    is_unimplemented: bool = False


def find_diagnostics(
    filename: str,
    source: bytes,
    signatures: list[Signature],
    tests: list[TestResult],
    is_public_only: bool,
) -> list[Diagnostic]:
    """Return at most one diagnostic for each function, in the order of `signatures`.

    `is_public_only` says that `tests` are public checks, which may not call every function.
    """
    checker = _SourceChecker(filename, source, tests, is_public_only)
    expected = {signature.name: signature for signature in signatures}
    # A handout without practice data has no signatures, so the file's own functions serve.
    names = [*dict.fromkeys([*(expected or checker.functions), *sorted(checker.missing_names)])]
    diagnostics = (checker.check_function(name, expected.get(name), names) for name in names)
    return [
        diagnostic._replace(message=escape_unprintable(truncate_text(diagnostic.message, 400)))
        for diagnostic in diagnostics
        if diagnostic
    ]


def explain_syntax_error(source: bytes) -> str:
    """Return advice to follow the report of a syntax error, or "" if `source` has none."""
    try:
        parse_source(source)
    except SyntaxError as error:
        line = escape_unprintable(truncate_text((error.text or "").strip(), 100))
        if isinstance(error, IndentationError):
            advice = "Indent the lines of one block alike, with four spaces for each level."
        elif "U+" in error.msg:
            advice = "Type that line again: pasted text can hold odd spaces, quotes and dashes."
        elif error.msg.startswith(_PUNCTUATION_ERRORS):
            advice = "Look there, and just above, for a missing colon, bracket or quote."
        else:
            advice = ""
        return f"Python cannot read `{line}`. {advice}".rstrip() if line else advice
    return ""


class _SourceChecker:
    def __init__(
        self, filename: str, source: bytes, tests: list[TestResult], is_public_only: bool
    ) -> None:
        self._filename = filename
        self._source = source
        self._is_public_only = is_public_only
        self._tree = parse_or_empty(source)
        self._exception_names = {test.exception_name for test in tests}
        self.functions = find_functions(self._tree)
        self.missing_names = {test.missing_name for test in tests if test.missing_name}

    def check_function(
        self, name: str, expected: Signature | None, required_names: list[str]
    ) -> Diagnostic | None:
        function = self.functions.get(name)
        if function is None:
            return self._explain_missing(name, required_names) if self._is_missing(name) else None
        subject = f"{name} ({self._format_location(function.lineno)})"
        if is_unimplemented(function):
            if not (expected or "NotImplementedError" in self._exception_names):
                return None
            hint = " Its docstring says what it must do." if ast.get_docstring(function) else ""
            message = f"{subject} is not written yet.{hint}"
            return Diagnostic(name, message, is_callable=False, is_unimplemented=True)
        # A decorator may change both the parameters and the return value.
        if function.decorator_list or not expected:
            return None
        if self._has_incompatible_parameters(function, expected):
            return Diagnostic(
                name,
                f"{subject} takes ({get_signature(name, function).parameter_text}), but the tests "
                f"call it as {function.name}({expected.parameter_text}). Put its def line back as "
                "it was in the stub.",
            )
        if expected.returns_value and not has_return_value(function):
            return _explain_missing_return(name, subject, function)
        return None

    def _format_location(self, line: int) -> str:
        return format_source_location({self._filename: self._source}, self._filename, line)

    def _format_line(self, line: int) -> str:
        return find_origin(self._source, line) or f"line {line}"

    def _is_missing(self, name: str) -> bool:
        """Return whether `name`, which has no def, is certainly not defined in another way."""
        if name in self.missing_names:
            return True
        class_name, _, short_name = name.rpartition(".")
        pattern = rb"import \*|\b%b\b" % short_name.encode()
        if not self._tree.body or re.search(pattern, self._source):
            return False
        if not class_name:
            return self._is_public_only
        has_baseless_class = any(
            isinstance(node, ast.ClassDef) and node.name == class_name and not node.bases
            for node in self._tree.body
        )
        return has_baseless_class and (
            self._is_public_only or "AttributeError" in self._exception_names
        )

    def _explain_missing(self, name: str, required_names: list[str]) -> Diagnostic:
        classes = {node.name: node for node in self._tree.body if isinstance(node, ast.ClassDef)}
        extra_definitions = {
            key: node
            for key, node in (self.functions | classes).items()
            if key not in required_names
        }
        nested_definitions = (
            node
            for node in ast.walk(self._tree)
            if isinstance(node, FunctionNode) and node.name == name
        )
        similar_name = find_nearest_name(name, [*extra_definitions]) or next(
            (other for other in extra_definitions if name in other), None
        )
        if nested := next(nested_definitions, None):
            advice = (
                f"Its def, on {self._format_line(nested.lineno)}, is indented inside something "
                "else. Move it to the left margin."
            )
        elif similar_name:
            line = extra_definitions[similar_name].lineno
            origin = find_origin(self._source, line) or f"Line {line}"
            advice = f"{origin} defines {similar_name}: rename that to {name}."
        elif re.search(rb"#\| (async +)?(def|class) +%b\b" % name.encode(), self._source):
            advice = "The cell with its definition has a syntax error."
        else:
            advice = "The tests need it under exactly that name."
        subject = "Your notebook" if is_converted(self._source) else self._filename
        message = f"{subject} does not define {name}. {advice}"
        return Diagnostic(name, message, is_callable=False)

    def _has_incompatible_parameters(self, function: FunctionNode, expected: Signature) -> bool:
        actual, arguments = get_signature(expected.name, function), function.args
        has_same_names = set(actual.parameters) == set(expected.parameters)
        if has_same_names and actual.parameters != expected.parameters:
            return True
        has_too_few = len(actual.parameters) < len(expected.parameters) and not arguments.vararg
        requires_too_many = actual.required_count > expected.required_count
        # Tests pass by name only the parameters that have defaults.
        keywords = {*actual.parameters, *(argument.arg for argument in arguments.kwonlyargs)}
        missing_keywords = set(expected.parameters[expected.required_count :]) - keywords
        lacks_keyword = bool(missing_keywords) and not arguments.kwarg
        may_reject_call = has_too_few or requires_too_many or lacks_keyword
        return may_reject_call and "TypeError" in self._exception_names


def _explain_missing_return(name: str, subject: str, function: FunctionNode) -> Diagnostic | None:
    statements = [*iter_own_statements(function)]
    if any(is_print_call(getattr(statement, "value", None)) for statement in statements):
        return Diagnostic(name, f"{subject} prints, but returns nothing. {PRINT_IS_NOT_RETURN}")
    if isinstance(statements[-1], ast.Raise):
        return None
    return Diagnostic(name, f"{subject} returns nothing. Hand its answer back with `return`.")
