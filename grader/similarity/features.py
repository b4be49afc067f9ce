"""Reduces a source file to sets of hashed features."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from grader.similarity.normalization import canonicalize_operators, remove_redundant_statements
from grader.similarity.recovery import parse_with_recovery
from grader.similarity.tree import STORE, Node, TreeBuilder, Variable, list_nodes
from grader.util.notebooks.source_map import find_invalid_lines
from grader.util.source import try_parse_source

_COMMUTATIVE_LABELS = frozenset({"Eq", "Is", "And", "Add", "Mult", "BitAnd", "BitOr", "Set"})
_NAME_PATTERN = re.compile(r"[^\W\d]\w*")
# A comment, a docstring or a string. A converted notebook's directives are excluded.
_PROSE_PATTERN = re.compile(r"""#(?!line \d|\|).*|("{3}|'{3})[\s\S]*?\1|(["']).*?\2""")
_DISABLED_LINE_PATTERN = re.compile(r"^(?:raise SyntaxError\(.*?\)  )?#\| ")
_PHRASE_WORD_COUNT = 3

# Each of these is mixed into a hash, so that features of different kinds cannot be equal.
_CONTEXT, _DATA_FLOW, _USAGE, _SUBTREE, _ROLE = range(5)


class Statement(NamedTuple):
    """The hashes by which a statement is matched to one of another solution, strictest first."""

    context_hash: int  # also covers the statement that encloses it
    exact_hash: int  # distinguishes variables by how they are first assigned
    shape_hash: int  # treats all variables alike
    lines: tuple[int, ...]


@dataclass
class _FileFeatures:
    structure: list[int] = field(default_factory=list)  # unchanged by the known disguises
    wording: set[int] = field(default_factory=set)  # names, comments and strings
    statements: list[Statement] = field(default_factory=list)


def _split_source_lines(source: bytes) -> list[str]:
    """Return the lines of `source` as Python numbers them, without the null bytes of UTF-16."""
    return [line.decode("utf-8-sig", "ignore") for line in source.replace(b"\0", b"").splitlines()]


class Fingerprint(NamedTuple):
    """The features of all the files of one solution, without those of the course's own code."""

    structure: set[int]
    wording: set[int]


class Fingerprinter:
    """Discounts `provided_sources`: an exercise's stub, and the modules that come with it."""

    def __init__(self, provided_sources: list[bytes]) -> None:
        text = b"\n".join(provided_sources).decode(errors="replace")
        self._stub_names = frozenset(_NAME_PATTERN.findall(_PROSE_PATTERN.sub("", text)))
        self._provided = Fingerprint(set(), set())
        for keep_redundant in (False, True):
            files = [
                _extract_features(s, self._stub_names, keep_redundant) for s in provided_sources
            ]
            structure, wording = _merge_files(files)
            self._provided.structure.update(structure)
            self._provided.wording.update(wording)

    def list_statements(self, source: bytes) -> list[Statement]:
        """Return the statements of `source` that are not provided."""
        statements = _extract_features(source, self._stub_names).statements
        return [s for s in statements if s.exact_hash not in self._provided.structure]

    def compute_fingerprint(self, sources: Iterable[bytes]) -> Fingerprint:
        """Raises RecursionError if a source is nested too deeply."""
        structure, wording = _merge_files([_extract_features(s, self._stub_names) for s in sources])
        return Fingerprint(structure - self._provided.structure, wording - self._provided.wording)


def _merge_files(files: list[_FileFeatures]) -> Fingerprint:
    """A repetition of a structural feature becomes a feature of its own: the hash plus an index."""
    counts = Counter(chain.from_iterable(file.structure for file in files))
    return Fingerprint(
        {feature + index for feature, count in counts.items() for index in range(count)},
        {feature for file in files for feature in file.wording},
    )


def _extract_features(
    source: bytes, stub_names: frozenset[str], keep_redundant: bool = False
) -> _FileFeatures:
    """`keep_redundant` is for a stub, whose unused statements become used in a solution."""
    lines = _split_source_lines(source)
    module, builder = _parse_leniently(source, lines), TreeBuilder(stub_names)
    tree = builder.build_tree(module)
    has_idioms = not keep_redundant and remove_redundant_statements(tree, rewrites_idioms=True)
    features = _hash_tree(tree)
    if has_idioms:
        tree = TreeBuilder(stub_names).build_tree(module)
        remove_redundant_statements(tree, rewrites_idioms=False)
        original_counts = Counter(_hash_tree(tree).structure)
        features.structure += (original_counts - Counter(features.structure)).elements()
    phrases = _iter_phrases("\n".join(lines))
    features.wording = set(map(_hash_text, [*phrases, *builder.chosen_names]))
    return features


def _hash_tree(tree: Node) -> _FileFeatures:
    canonicalize_operators(tree)
    return _StructureHasher().hash_module(tree)


@lru_cache(maxsize=4096)
def _hash_text(text: str) -> int:
    """Unlike `hash`, the result is the same in every process, and so are the scores."""
    return crc32(text.encode(errors="replace"))


def _parse_leniently(source: bytes, lines: list[str]) -> ast.Module:
    if not find_invalid_lines(source) and (module := try_parse_source(source)):
        return module
    return parse_with_recovery([_DISABLED_LINE_PATTERN.sub("", line) for line in lines])


def _iter_phrases(text: str) -> Iterator[str]:
    for prose in _PROSE_PATTERN.finditer(text):
        words = _NAME_PATTERN.findall(prose[0].lower())
        for start in range(len(words) - _PHRASE_WORD_COUNT + 1):
            yield " ".join(words[start : start + _PHRASE_WORD_COUNT])


class _StructureHasher:
    """Collects each expression and statement, and how statements nest and share variables."""

    def __init__(self) -> None:
        self._features = _FileFeatures()
        self._roles: dict[Variable, int] = {}
        self._last_writes: dict[Variable, int] = {}
        self._usages: dict[Variable, list[int]] = defaultdict(list)

    def hash_module(self, module: Node) -> _FileFeatures:
        self._hash_block(module, 0)
        self._features.structure += (
            hash((_USAGE, *sorted(shapes))) for shapes in self._usages.values()
        )
        return self._features

    def _hash_block(self, block: Node, context: int) -> int:
        """Return a hash of `block` that ignores the order of its statements."""
        add_feature = self._features.structure.append
        subtree_hashes = []
        for statement in block.children:
            header = Node(statement.label, statement.header)
            shape_hash, exact_hash = self._hash_expression(header)
            context_hash = hash((_CONTEXT, context, exact_hash))
            add_feature(context_hash)
            self._features.statements.append(
                Statement(context_hash, exact_hash, shape_hash, statement.lines)
            )
            self._record_variables(header, shape_hash)
            block_hashes = [
                self._hash_block(nested_block, hash((shape_hash, index)))
                for index, nested_block in enumerate(statement.blocks)
            ]
            subtree_hashes.append(hash((_SUBTREE, exact_hash, *block_hashes)))
            if block_hashes:
                add_feature(subtree_hashes[-1])
        return hash(tuple(sorted(subtree_hashes)))

    def _record_variables(self, header: Node, shape_hash: int) -> None:
        references = [(n.label, n.variable) for n in list_nodes(header.children) if n.variable]
        for label, variable in references:
            self._usages[variable].append(shape_hash)
            if label != STORE and (write := self._last_writes.get(variable)):
                self._features.structure.append(hash((_DATA_FLOW, write, shape_hash)))
        written_variables = [variable for label, variable in references if label == STORE]
        if header.label.endswith("Def"):
            del written_variables[0]  # A call may precede or follow the definition.
        for index, variable in enumerate(written_variables):
            self._last_writes[variable] = hash((shape_hash, index))
            self._roles.setdefault(variable, hash((_ROLE, shape_hash, index)))

    def _hash_expression(self, node: Node) -> tuple[int, int]:
        """Return the shape hash and the exact hash of `node`."""
        label_hash = _hash_text(node.label)
        if not node.children:
            return label_hash, self._roles.get(node.variable, 0) if node.variable else label_hash
        shapes, exacts = [], []
        for child in node.children:
            shape_hash, exact_hash = self._hash_expression(child)
            shapes.append(shape_hash)
            exacts.append(exact_hash)
        if node.label in _COMMUTATIVE_LABELS:
            shapes.sort()
            exacts.sort()
        hashes = hash((label_hash, *shapes)), hash((label_hash, *exacts))
        self._features.structure += hashes if hashes[0] != hashes[1] else hashes[:1]
        return hashes
