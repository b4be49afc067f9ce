"""Builds a known mistake's source from a student's solution. Nothing is executed."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection, Iterable

from grader.course.exercise import ADVICE_PLACEHOLDER_PREFIX
from grader.util.source import DefinitionNode, parse_source

_HEADER = f'''\
"""{ADVICE_PLACEHOLDER_PREFIX}: replace this text with your advice to the student."""

STUDENT_WRITTEN = True  # Levelcheck runs this file only in the sandbox. Do not run it yourself.
'''
_MIN_WORD_LENGTH = 2
_BUILTIN_NAMES = [name for scope in (builtins, str, list, dict, set) for name in dir(scope)]
_IDENTITY_REPLACEMENT = "student"
# A word in camel case, any other run of letters, or a number that is long enough to be an ID.
_WORD_PATTERN = re.compile(r"[^\W\d_][^\W\d_A-Z]+|[^\W\d_]+|\d{5,}")


class MistakeSourceBuilder:
    """Raises SyntaxError if `solution` or `reference` does not parse."""

    def __init__(self, solution: bytes, reference: bytes, identities: Iterable[str]) -> None:
        """`identities` are the student's name, key and IDs, whose words the source must omit."""
        tree = _StringStatementRemover().visit(parse_source(solution))
        self._statements = [node for node in tree.body if not _is_main_guard(node)]
        reference_tree = _StringStatementRemover().visit(parse_source(reference))
        # The names that both files bind, other than by an import, in the reference's order.
        own_names = {name for node in self._statements for name in _find_bound_names(node)}
        self.shared_names = [
            name
            for node in reference_tree.body
            if not isinstance(node, ast.Import | ast.ImportFrom)
            for name in sorted(_find_bound_names(node) & own_names)
        ]
        # A word that Python or the reference also uses, such as "max", identifies nobody.
        common_text = " ".join([ast.unparse(reference_tree), *keyword.kwlist, *_BUILTIN_NAMES])
        self._identity_words = _find_words(" ".join(identities)) - _find_words(common_text)

    def build_source(self, names: Collection[str]) -> bytes:
        """Return a file that redefines `names`, and takes other shared names from the reference."""
        omitted_names = set(self.shared_names) - set(names)
        required_names = {"*", *names}
        selected: list[ast.stmt] = []
        while additions := [
            node
            for node in self._statements
            if node not in selected and _find_bound_names(node) & required_names
        ]:
            selected += additions
            required_names |= {
                child.id
                for node in additions
                for child in ast.walk(node)
                if isinstance(child, ast.Name) and child.id not in omitted_names
            }
        code = "".join(
            ("\n\n" if isinstance(node, DefinitionNode) else "\n") + ast.unparse(node) + "\n"
            for node in self._statements
            if node in selected
        )
        return (_HEADER + _WORD_PATTERN.sub(self._replace_identity_word, code)).encode()

    def _replace_identity_word(self, match: re.Match[str]) -> str:
        if match[0].casefold() not in self._identity_words:
            return match[0]
        return "0" if match[0].isdigit() else _IDENTITY_REPLACEMENT


def _find_words(text: str) -> set[str]:
    """Split `text` at punctuation, digits and camel case."""
    words = _WORD_PATTERN.findall(text)
    return {word.casefold() for word in words if len(word) >= _MIN_WORD_LENGTH}


def _find_bound_names(node: ast.AST) -> set[str]:
    """Return the module-level names that `node` binds. A wildcard import binds "*"."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store()):
            return {node.id}
        case ast.comprehension():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _find_bound_names(child)}


def _is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)


class _StringStatementRemover(ast.NodeTransformer):
    """Removes docstrings, and strings that serve as comments."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list) and block:
                setattr(node, field, [s for s in block if not _is_string(s)] or [ast.Pass()])
        return super().generic_visit(node)


def _is_string(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str()) | ast.JoinedStr()):
            return True
    return False
