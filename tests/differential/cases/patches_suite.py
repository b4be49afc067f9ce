import datetime, io, logging, os, random, sys, time, warnings
from unittest import mock
import pytest
import patches as p

def test_input(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt="": "Ada")
    p.greet()
    assert capsys.readouterr().out == "Hello, Ada\n"
def test_stdin(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n2\n"))
    assert p.sum_stdin() == 3
def test_print():
    with mock.patch("builtins.print") as fake: p.report(3)
    fake.assert_called_once_with("total", 3)
def test_descriptor(capfd):
    p.warn_user()
    assert capfd.readouterr() == ("", "careful\n")
def test_open():
    with mock.patch("builtins.open", mock.mock_open(read_data="a\nb\n")): assert p.count_lines("none.txt") == 2
def test_environment(monkeypatch):
    monkeypatch.setenv("LEVEL", "7")
    assert p.get_level() == 7
def test_patched_environment():
    with mock.patch.dict(os.environ, LEVEL="8"): assert p.get_level() == 8
def test_random(mocker):
    mocker.patch("random.randint", return_value=99)
    assert p.roll_die() == 99
def test_seed():
    random.seed(5)
    rolls = [p.roll_die() for _ in range(5)]
    random.seed(5)
    assert rolls == [random.randint(1, 6) for _ in range(5)]
def test_sleep(mocker):
    sleep = mocker.patch("time.sleep")
    assert p.retry(mock.Mock(side_effect=[OSError, OSError("again"), 5])) == 5
    assert sleep.call_args_list == [mock.call(0.01), mock.call(0.02)]
def test_spy(mocker):
    spy = mocker.spy(p, "factorial")
    assert p.factorial(3) == 6 and spy.call_count > 1
def test_constant(monkeypatch):
    monkeypatch.setattr(p, "RATE", 3)
    assert p.scale(2) == 6
def test_mock_client():
    client = mock.MagicMock()
    client.get.return_value.json.return_value = {"name": "Ada"}
    assert p.fetch_name(client) == "Ada"
    client.get.assert_called_once_with("/user", timeout=1)
def test_log(caplog):
    with caplog.at_level(logging.INFO): p.log_start()
    assert [(r.levelname, r.getMessage()) for r in caplog.records] == [("INFO", "start 1")]
def test_warning():
    with pytest.warns(DeprecationWarning, match="old"): p.use_old()
@pytest.mark.filterwarnings("error")
def test_no_warning(): assert p.divide(1, 0) == 0
def test_exit():
    with pytest.raises(SystemExit) as info: p.stop()
    assert info.value.code == 2
def test_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    p.save_note("hi")
    assert (tmp_path / "note.txt").read_text() == "hi"
def test_listing(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "b.txt").touch()
    assert p.find_texts(tmp_path) == ["b.txt"]
class TestGroup:
    def setup_method(self): self.value = p.scale(1)
    @pytest.mark.parametrize("factor", [1, 2])
    def test_scaled(self, factor): assert p.scale(factor) == self.value * factor
def test_subtests(subtests):
    for n, expected in (0, 1), (3, 6):
        with subtests.test(n=n): assert p.factorial(n) == expected
