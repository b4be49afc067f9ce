"""Values survive encoding, and any bytes decode to a value or raise ProtocolError.

Set FUZZ_ROUNDS=1000000 for a long fuzzing run.
"""

import collections
import datetime
import enum
import fractions
import io
import json
import os
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.protocol.api import Code, ProtocolError, decode_value, encode_value
from grader.sandbox.protocol.codec import Codec
from grader.sandbox.protocol.connection import Connection
from grader.sandbox.protocol.framing import (
    FrameReader,
    pack_guest_message,
    pack_supervisor_message,
    parse_trusted,
    parse_untrusted,
)
from grader.sandbox.protocol.object_table import ObjectTable, is_unreferenced

atoms = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.floats(), st.text(), st.binary()),
    *(st.fractions(), st.decimals(allow_nan=False), st.datetimes(), st.timedeltas()),
    *(st.floats().map(np.float64), st.integers(-(2**63), 2**63 - 1).map(np.int64)),
)
values = st.recursive(
    atoms,
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(atoms, inner),
    max_leaves=30,
)


def create_codec(is_supervisor):
    return Codec(ObjectTable(is_supervisor))


def parse_frame(data, parse=parse_untrusted):
    stream = io.BytesIO(data)
    return FrameReader(lambda: stream.read(7) or b"\xff", parse).read_message()


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(values, st.booleans())
def test_values_keep_their_type_and_content(value, is_supervisor):
    pack = pack_supervisor_message if is_supervisor else pack_guest_message
    frame = pack([create_codec(is_supervisor).encode(value)])
    [node] = parse_frame(frame, parse_trusted if is_supervisor else parse_untrusted)
    assert repr(create_codec(not is_supervisor).decode(node)) == repr(value)


class ClosedConnection(Connection):
    """A supervisor's connection to a guest that has exited."""

    def __init__(self):
        super().__init__(Codec(ObjectTable(is_supervisor=True), self), None, self.write)

    def write(self, data):
        raise ProtocolError("the guest has exited")

    def _collect_events(self):
        return []

    _perform_operation = _handle_event = _describe_exception = _receive_exception = lambda *_: None


class Shade(enum.IntEnum):
    DARK = 1


class CustomError(KeyError):
    pass


SAMPLES = [
    [1, (2.5, "a"), {"k": {3}}, collections.deque([b"x"], 2), collections.defaultdict(list)],
    [np.eye(2), np.float32(1), np.array([None]), fractions.Fraction(1, 3), range(3), 10**30],
    [
        Shade.DARK,
        CustomError("a"),
        OSError(2, "b"),
        collections.namedtuple("P", "x")(1),
        parse_frame,
    ],
    [
        datetime.datetime.now(datetime.UTC),
        iter([]),
        ClosedConnection,
        bytearray(b"a"),
        frozenset({1}),
    ],
]


def walk_nodes(node):
    yield node
    for child in node if isinstance(node, list) else ():
        yield from walk_nodes(child)


def test_corrupted_replies_decode_or_raise_protocol_error():
    rng = random.Random(1)
    seeds = [json.dumps(["return", [], [create_codec(False).encode(s)], [], []]) for s in SAMPLES]
    fragments = [json.dumps(part) for seed in seeds for part in walk_nodes(json.loads(seed))]
    fragments += [
        "-1",
        "1",
        "1e400",
        str(10**12),
        '"eval"',
        '"os"',
        '"system"',
        "[]",
        "{}",
        '"|O8"',
    ]
    outcomes = collections.Counter()
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "3000"))):
        message = json.loads(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            target = rng.choice([part for part in walk_nodes(message) if isinstance(part, list)])
            start = rng.randint(0, len(target))
            replacement = [json.loads(rng.choice(fragments)) for _ in range(rng.randint(0, 1))]
            target[start : start + rng.randint(0, 1)] = replacement
        data = bytearray(pack_guest_message(message))
        if rng.random() < 0.1:
            data[rng.randrange(4, len(data))] = rng.randrange(256)
        try:
            ClosedConnection().handle_message(parse_frame(data))
            outcomes["decoded"] += 1
        except ProtocolError:
            outcomes["rejected"] += 1
    assert min(outcomes["decoded"], outcomes["rejected"]) > outcomes.total() / 20


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        ((1, [2.5], {"a": {3}}), '["t",1,["l",0,[],2.5],["d",0,[],"a",["s",0,[],3]]]'),
        ([Code("abs"), b"x"], '["l",0,[],["code","abs"],["builtins.bytes","eA=="]]'),
        (np.int8(1), '["scalar",["array",0,["|i1",["t"],true],["builtins.bytes","AQ=="]]]'),
    ],
)
def test_stored_nodes_keep_their_tags(value, stored):
    assert json.dumps(encode_value(value), separators=(",", ":")) == stored
    assert repr(decode_value(json.loads(stored))) == repr(value)


def test_a_value_that_is_not_data_cannot_be_stored():
    with pytest.raises(ProtocolError, match="function"):
        encode_value([parse_frame])


@pytest.mark.parametrize("node", [[], ["unknown"], ["f", -1], ["r", 1], ["d", 0, [], "key"]])
def test_a_malformed_stored_node_raises_protocol_error(node):
    with pytest.raises(ProtocolError):
        decode_value(node)


def test_is_unreferenced_counts_references_exactly_on_this_python():
    holder = {1: []}
    assert is_unreferenced(holder, 1)
    other_holder = [holder[1]]
    assert not is_unreferenced(holder, 1)
    assert is_unreferenced(holder, 1, len(other_holder))
