"""A guest's claims about NaNs and array views are validated."""

import numpy as np
import pytest

from grader.sandbox.protocol.adapters.registry import IMMUTABLE_TYPES
from grader.sandbox.protocol.errors import ProtocolError
from grader.sandbox.protocol.framing import parse_untrusted

build_view = IMMUTABLE_TYPES["array view"].build


@pytest.mark.parametrize("labels", [b"[]", b"7", b'["os"]', b"[[1]]", b"[NaN]", b'["math"],0'])
def test_invalid_nan_labels_are_refused(labels):
    with pytest.raises(ProtocolError, match="invalid labels"):
        parse_untrusted(b'["nans",%s,[NaN]]' % labels)


@pytest.mark.parametrize(("offset", "stride"), [(-8, 8), (16, 8), (8, 8), (0, -8), (0, 2**62)])
def test_a_view_cannot_reach_outside_its_base(offset, stride):
    base, copy = np.zeros(6)[2:4], np.zeros(2)
    try:
        value = build_view(copy, base, offset, (stride,))
    except (TypeError, ValueError):
        value = copy
    assert value is copy


def test_a_view_needs_equal_contents_and_keeps_its_base_read_only():
    base = np.arange(3.0)
    base.flags.writeable = False
    assert not np.shares_memory(build_view(np.zeros(2), base, 8, (8,)), base)
    view = build_view(base[1:].copy(), base, 8, (8,))
    assert np.shares_memory(view, base)
    assert not view.flags.writeable
