"""Finds the imports and calls that an exercise forbids, by reading the student's source."""

import ast
import builtins
import codecs
from collections.abc import Iterator
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.runner.script_detection import is_run_as_main
from grader.sandbox.supervisor.api import Files
from grader.util.source import (
    DefinitionNode,
    get_top_level_module,
    is_main_guard,
    iter_imports,
    try_parse_source,
)

# With another encoding, or in a string literal, a name need not appear letter for letter.
_INDIRECT_SPELLINGS = (b"coding", b"getattr", b"__import__", b"import_module")


class ForbiddenUse(NamedTuple):
    file: str
    line: int
    description: str  # such as "imports heapq"


def find_forbidden_use(
    exercise: Exercise, files: Files, support_modules: Files
) -> ForbiddenUse | None:
    """Return the first forbidden use in the exercise's file or in those of `files` that it imports.

    A line that is also in the teacher's version in `support_modules` is not the student's fault.
    """
    rules = (*exercise.forbidden_imports, *exercise.forbidden_calls)
    sources = (source for name, source in files.items() if name.endswith(".py"))
    if not (rules and any(_may_use_names(source, rules) for source in sources)):
        return None
    filenames = [exercise.filename]
    for filename in filenames:
        source = files[filename]
        if (tree := try_parse_source(source)) is None:
            continue  # It will not load either, which is reported instead.
        has_main_guard = filename == exercise.filename and any(map(is_main_guard, tree.body))
        is_main = has_main_guard and is_run_as_main(exercise)
        nodes = [*(ast.walk(tree) if is_main else _walk_outside_main_guard(tree))]
        imports = [*iter_imports(nodes)]
        uses = [
            (line, f"imports {rule}")
            for line, dotted_name, _ in imports
            for rule in exercise.forbidden_imports
            if f"{dotted_name}.".startswith(f"{rule}.")
        ]
        aliases = {alias: dotted_name for _, dotted_name, alias in imports}
        if exercise.forbidden_calls:
            uses += _find_forbidden_calls(nodes, aliases, exercise.forbidden_calls)
        teacher_lines = {line.strip() for line in support_modules.get(filename, b"").splitlines()}
        lines = source.removeprefix(codecs.BOM_UTF8).splitlines()
        if uses := [use for use in uses if lines[use[0] - 1].strip() not in teacher_lines]:
            return ForbiddenUse(filename, *min(uses))
        # Not find_dependencies, which would also follow imports under the main guard.
        imported_modules = {found.dotted_name.partition(".")[0] for found in imports}
        filenames += [
            other
            for other in files
            if other.endswith(".py") and get_top_level_module(other) in imported_modules
            if other not in filenames
        ]
    return None


def _may_use_names(source: bytes, dotted_names: tuple[str, ...]) -> bool:
    """Return False only if `source` cannot spell any of the names. Parsing is far slower."""
    words = (*_INDIRECT_SPELLINGS, *(name.rpartition(".")[2].encode() for name in dotted_names))
    return not source.isascii() or any(word in source for word in words)


def _walk_outside_main_guard(tree: ast.Module) -> Iterator[ast.AST]:
    """Code under `if __name__ == "__main__"` never runs on import, so it may use anything."""
    for statement in tree.body:
        for node in statement.orelse if is_main_guard(statement) else [statement]:
            yield from ast.walk(node)


def _find_forbidden_calls(
    nodes: list[ast.AST], aliases: dict[str, str], rules: tuple[str, ...]
) -> Iterator[tuple[int, str]]:
    """Yield the line and description of each use of a name in `rules`.

    Any reference counts, since `s = sorted` allows a call. Names that the file defines do not.
    """
    class_members = {m for node in nodes if isinstance(node, ast.ClassDef) for m in node.body}
    definitions = [node for node in nodes if isinstance(node, DefinitionNode)]
    method_names = {node.name for node in definitions if node in class_members}
    defined_names = {node.name for node in definitions if node not in class_members}
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    called_nodes = {node.func for node in nodes if isinstance(node, ast.Call)}
    star_prefixes = [name.removesuffix("*") for name in aliases.values() if name.endswith(".*")]
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name not in defined_names:
                if name in variables and node not in called_nodes:
                    continue
                dotted_names = [aliases.get(name, name), *(p + name for p in star_prefixes)]
            case ast.Attribute(attr=name, ctx=ast.Load()):
                root, dot, rest = ast.unparse(node).partition(".")
                is_library = root in aliases or root in vars(builtins)
                if not is_library and (name in method_names or node not in called_nodes):
                    continue
                dotted_names = [aliases.get(root, root) + dot + rest]
            case ast.Call(func=ast.Name("getattr"), args=[_, ast.Constant(str(name)), *_]):
                dotted_names = [name]
            case _:
                continue
        for rule in rules:
            if any(f".{dotted_name}".endswith(f".{rule}") for dotted_name in dotted_names):
                yield node.lineno, f"uses {rule}"
