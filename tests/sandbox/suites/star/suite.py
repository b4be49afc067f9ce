# ruff: noqa: F403, F405
import pytest
from star import *


def test_function():
    assert diagonal(1) == pytest.approx(1.41421356)


def test_constant():
    assert SIDES == 4
