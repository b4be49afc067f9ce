import importlib
import sys

import pytest


@pytest.mark.parametrize(("typed", "shown"), [("2", "4\n"), ("5", "10\n")])
def test_doubles(monkeypatch, capsys, typed, shown):
    monkeypatch.setattr("builtins.input", lambda: typed)
    sys.modules.pop("script", None)
    importlib.import_module("script")
    assert capsys.readouterr().out == shown
