"""pandas, SciPy and NumPy values are copied faithfully or not at all, and decoding is bounded.

Set FUZZ_ROUNDS=100000 for a long fuzzing run.
"""

import collections
import contextlib
import copy
import json
import marshal
import os
import pickle
import random

import dateutil.tz
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from grader.sandbox.protocol.adapters import allowed_libraries
from grader.sandbox.protocol.api import (
    ProtocolError,
    decode_value,
    encode_value,
    pack_case,
    run_cases,
)
from grader.sandbox.protocol.messages import Tag
from tests.sandbox.library_samples import DATES, FRAME, SAMPLES
from tests.sandbox.test_codec import create_codec, walk_nodes


def transmit(node, from_supervisor):
    return (
        marshal.loads(marshal.dumps(node, 2)) if from_supervisor else json.loads(json.dumps(node))
    )


def assert_identical(actual, expected):
    assert type(actual) is type(expected)
    assert repr(actual) == repr(expected)
    if isinstance(expected, pd.DataFrame):
        pd.testing.assert_frame_equal(actual, expected, check_exact=True, check_index_type=True)
        assert actual.attrs == expected.attrs
    elif isinstance(expected, pd.Series):
        pd.testing.assert_series_equal(actual, expected, check_exact=True, check_index_type=True)
    elif sparse.issparse(expected):
        assert str(actual) == str(expected)


@pytest.mark.parametrize("from_supervisor", [True, False])
def test_values_are_copied_faithfully(from_supervisor):
    for value in [*SAMPLES, *pickle.loads(pickle.dumps(SAMPLES))]:  # `compare` pickles its cases.
        sender, receiver = create_codec(from_supervisor), create_codec(not from_supervisor)
        node = sender.encode(value)
        assert not sender.table.exported_ids, value
        result = receiver.decode(transmit(node, from_supervisor))
        assert sender.collect_changes(False)[0] == receiver.collect_changes(False)[0] == [], value
        assert_identical(result, value)


def test_missing_cells_keep_their_identity():
    cells = decode_value(encode_value(pd.Series([np.nan, float("nan"), None, pd.NA], dtype=object)))
    assert [cell is np.nan for cell in cells] == [True, False, False, False]
    assert cells[2] is None
    assert cells[3] is pd.NA


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("value", "statement"),
    [
        (FRAME, "value['new'] = value['int'] * 2"),
        (FRAME, "value.dropna(subset='float', inplace=True)"),
        (FRAME, "value.index = ['x', 'y', 'z']; value.columns.name = 'field'"),
        (FRAME, "value.loc[0, 'Int64'] = None; value.attrs['unit'] = 'kg'"),
        (FRAME, "value.flags.allows_duplicate_labels = False"),
        (FRAME[["cells"]].map(copy.copy), "value['cells'][0].append(2)"),
        (FRAME["str"], "value[7] = 'b'; value.name = 'other'"),
        (FRAME["category"].array, "value[0] = 'c'"),
        (FRAME["Int64"].array, "value[1] = 5"),
        (FRAME["zoned"].array, "value[1] = None"),
        (DATES, "value.name = 'day'; value.freq = None"),
        (np.ma.array([1, 2]), "value[0] = np.ma.masked; value[1] = 5"),
        (sparse.csr_array(np.eye(2)), "value[0, 1] = 3; value.resize(3, 3)"),
        (sparse.lil_matrix(np.eye(2)), "value[0, 1] = 3"),
        (sparse.dok_array(np.eye(2)), "value[0, 0] = 0"),
    ],
    ids=lambda parameter: parameter if type(parameter) is str else "",
)
def test_changes_are_written_back(value, statement):
    value, supervisor, guest = copy.deepcopy(value), create_codec(True), create_codec(False)
    guest_value = guest.decode(transmit(supervisor.encode(value), True))
    exec(statement, {"value": guest_value, "np": np})
    supervisor.apply_changes(transmit(guest.collect_changes(False)[0], False))
    assert_identical(value, guest_value)
    assert supervisor.decode(guest.encode(guest_value)) is value


class CustomFrame(pd.DataFrame):
    pass


class CustomArray(np.ndarray):
    pass


def create_frame_with_attribute(name):
    frame = pd.DataFrame()
    vars(frame)[name] = 1
    return frame


def test_a_value_that_cannot_be_copied_is_exported():
    for value in [
        CustomFrame(),
        np.zeros(1).view(CustomArray),
        np.zeros(1, [("a", object)]),
        pd.RangeIndex(10**18),
        sparse.coo_array((10**18, 1)),
        pd.Series(DATES.tz_convert(dateutil.tz.tzoffset("custom", 60))),
        pd.offsets.CustomBusinessDay(calendar=np.busdaycalendar("1100000")),
        create_frame_with_attribute("equals"),
        create_frame_with_attribute("__array_interface__"),
    ]:
        assert create_codec(False).encode(value)[0] == Tag.INSTANCE, type(value)
    assert decode_value(encode_value(create_frame_with_attribute("total"))).total == 1


def test_a_library_that_the_course_omits_is_neither_encoded_nor_decoded(monkeypatch):
    node = encode_value(FRAME)
    monkeypatch.setattr(allowed_libraries, "_allowed_packages", frozenset({"numpy"}))
    assert create_codec(True).encode(FRAME)[0] == Tag.INSTANCE
    with pytest.raises(ProtocolError, match="do not include pandas"):
        decode_value(node)


def encode_bytes(items, dtype):
    return encode_value(np.array(items, dtype).tobytes())


@pytest.mark.parametrize(
    ("value", "valid_part", "invalid_part"),
    [
        (pd.RangeIndex(77), 77, 10**18),
        (pd.arrays.SparseArray([0] * 77), 77, 10**18),
        (sparse.coo_array((77, 1)), 77, 10**18),
        (sparse.lil_array((77, 1)), 77, 2**24),
        (np.zeros((77, 0)), 77, 10**18),
        (pd.Categorical(["a", "b"]), encode_bytes([0, 1], "i1"), encode_bytes([0, 2], "i1")),
        (sparse.csr_array((2, 2)), encode_bytes([0] * 3, "i4"), encode_bytes([0, 99, 0], "i4")),
        (sparse.csr_array([[0, 1]]), encode_bytes([1], "i4"), encode_bytes([-1], "i4")),
        (pd.DataFrame([[5, 6]]), encode_bytes([0, 1], "i8"), encode_bytes([1, 1], "i8")),
        (pd.period_range("2020", periods=1).array, ["t", 1], ["t"]),
        (pd.Series([1.5]), "<f8", "|O"),
        (DATES[0], encode_value(DATES.tz), "dateutil/Europe/Paris"),
    ],
)
def test_an_invalid_part_is_rejected(value, valid_part, invalid_part):
    text = json.dumps(encode_value(value))
    assert json.dumps(valid_part) in text
    with pytest.raises(ProtocolError):
        decode_value(json.loads(text.replace(json.dumps(valid_part), json.dumps(invalid_part))))


@pytest.mark.filterwarnings("ignore")
def test_corrupted_values_decode_or_raise_protocol_error():
    rng = random.Random(1)
    seeds = [json.dumps(encode_value(value)) for value in SAMPLES]
    parts = {json.dumps(part) for seed in seeds for part in walk_nodes(json.loads(seed))}
    fragments = collections.defaultdict(list)  # by first characters, so that many of them fit
    for part in sorted({*parts, "-1", "99", str(10**18), str(-(2**63)), '">i4"', '"<M8[2s]"'}):
        for key in (None, type(json.loads(part)), part[:8]):
            fragments[key].append(part)
    outcomes = collections.Counter()
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "1500"))):
        node = json.loads(rng.choice(seeds))
        for _ in range(rng.randint(1, 2)):
            target = rng.choice([part for part in walk_nodes(node) if type(part) is list and part])
            index = rng.randrange(len(target))
            key = rng.choice([None, type(target[index]), json.dumps(target[index])[:8]])
            target[index] = json.loads(rng.choice(fragments[key] or fragments[None]))
        try:
            value = decode_value(node)
        except ProtocolError:
            outcomes["rejected"] += 1
            continue
        outcomes["decoded"] += 1
        with contextlib.suppress(Exception):  # An invalid index would crash the process here.
            repr(value.tocsr().T.tocsr().sum() if sparse.issparse(value) else value)
    assert min(outcomes["decoded"], outcomes["rejected"]) > outcomes.total() / 20


class Solution:
    sort_indices = staticmethod(lambda matrix: matrix.sort_indices())
    scale = staticmethod(lambda matrix: matrix.__imul__(2))
    reassign = staticmethod(lambda frame: frame.__setitem__("a", frame["a"]))
    rename = staticmethod(lambda frame: setattr(frame, "columns", [*"xyz"]))


def test_only_a_change_of_content_counts_as_a_changed_argument():
    matrix = sparse.csr_array(([1, 2], [1, 0], [0, 2]))
    frame = pd.DataFrame({"a": [1.0, np.nan], "b": [2.0, 3.0], "c": [pd.NA, "x"]})
    cases = {"sort_indices": matrix, "scale": matrix, "reassign": frame, "rename": frame}
    results = [next(run_cases(Solution, name, [pack_case((v,))])) for name, v in cases.items()]
    assert [result[1:] for result in results] == [(None, False), (None, True)] * 2
