import collections
import contextlib
import io
import sys
from types import SimpleNamespace
from unittest import mock

import fakes
import pytest


class Flaky(Exception):
    pass


def test_callbacks():
    seen = []
    assert fakes.apply(lambda item: seen.append(item) or fakes.helper(), "ab") == [1, 1]
    assert seen == ["a", "b"]
    assert fakes.apply(str.upper, iter("ab")) == ["A", "B"]
    assert fakes.apply(int, (digit for digit in "12")) == [1, 2]


def test_an_exception_from_a_callback():
    error = Flaky("once")
    assert fakes.retry(mock.Mock(side_effect=error), Flaky) is error
    with pytest.raises(Flaky):
        fakes.retry(mock.Mock(side_effect=error), KeyError)


def test_a_fake_file():
    file = io.StringIO()
    fakes.write_lines(file, "ab")
    assert file.getvalue() == "a\nb\n"


def test_mocks():
    service, user = mock.MagicMock(status=200), SimpleNamespace(name="Ada")
    assert fakes.notify(service, user) == 200
    service.mail.send.assert_called_once_with("Ada", urgent=True)
    assert user.notified


def test_the_tests_own_classes():
    Node = collections.namedtuple("Node", "value next")
    assert fakes.walk(Node(1, Node(2, None))) == [1, 2]


def test_patched_names(monkeypatch):
    monkeypatch.setattr(fakes, "RATE", 10)
    with mock.patch("fakes.helper", return_value=3):
        assert fakes.uses_helper() == 30


def test_patches_are_undone():
    assert fakes.uses_helper() == 2


def test_input_and_output(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
    fakes.greet()
    assert tuple(capsys.readouterr()) == ("Hello, Ada!\n", "done\n")


@mock.patch("builtins.print")
@mock.patch("fakes.input", create=True, side_effect=["Bo"])
def test_patched_print(_, printed):
    fakes.greet()
    printed.assert_any_call("Hello, Bo!")


def test_standard_streams(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("Cy\n"))
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        fakes.greet()
    assert shown.getvalue() == "Name? Hello, Cy!\n"


def test_mock_open():
    with mock.patch("builtins.open", mock.mock_open(read_data="a\nb\n")):
        assert fakes.first_line("any") == "a\n"


@pytest.mark.parametrize("through", ["", "fakes."])
def test_patched_libraries(through):
    with mock.patch(f"{through}time.sleep"), mock.patch("random.randint", return_value=9):
        assert fakes.roll() == 9


def test_a_built_in_patched_to_forbid_it():
    with mock.patch("builtins.min", side_effect=AssertionError):
        assert fakes.apply(abs, list(range(20))) == list(range(20))


def test_environment(monkeypatch):
    monkeypatch.setenv("SETTING", "on")
    monkeypatch.setattr("sys.argv", ["program", "-v"])
    assert fakes.setting() == ("on", ["-v"])


def test_warnings_and_logs(caplog):
    with pytest.warns(DeprecationWarning, match="use new"):
        fakes.old()
    assert caplog.record_tuples == [("shop", 30, "2 left")]
