import array
import ast
import random
import types
from pathlib import Path
from unittest import mock

import corners
import pytest


def test_recursion_seen_through_a_spy():
    with mock.patch("corners.factorial", wraps=corners.factorial) as spy:
        assert corners.factorial(3) == 6
    assert spy.call_count == 4


def test_a_mocked_property():
    size = mock.PropertyMock(return_value=3)
    with mock.patch.object(corners.Box, "size", size, create=True):
        assert corners.Box().size == 3


@pytest.mark.parametrize("item", [(1, "a"), "some long text"])
def test_a_stored_constant_is_the_same_object(item):
    box = corners.Box()
    box.put(item)
    assert box.item is item


def test_library_containers():
    expected = types.SimpleNamespace(a=1), array.array("i", [1]), {"a"}, {"a": 1}
    assert corners.library_containers() == expected


def test_a_decorator():
    @corners.counted
    def one():
        """Gives one."""
        return 1

    assert (one(), one.calls, one.__name__, one.__doc__) == (1, 1, "one", "Gives one.")


def test_exception_details():
    with pytest.raises(UnicodeDecodeError, match=r"invalid start byte\snot text"):
        corners.decode(b"\xff")


def test_callbacks_from_threads():
    seen = []
    corners.in_threads(seen.append)
    assert sorted(seen) == [0, 1, 2, 3]


def test_a_generator_of_random_numbers():
    assert corners.draw(random.Random(1)) == random.Random(1).random()


def test_the_source_and_its_exports():
    tree = ast.parse(Path(corners.__file__).read_text())
    assert "factorial" in [getattr(node, "name", None) for node in tree.body]
    assert corners.__all__ == ["factorial"]
