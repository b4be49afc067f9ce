import runpy, subprocess, sys
from pathlib import Path
import pytest

PROGRAM = str(Path(__file__).with_name("programs.py"))

def run(*arguments, **options):
    return subprocess.run([sys.executable, PROGRAM, *arguments], capture_output=True, **options)

def test_stdin(): assert run("shout", input="é\n".encode()).stdout == "É\n".encode()
def test_line_ends(): assert run("shout", input=b"a\r\nb").stdout.split() == [b"A", b"B"]
def test_status(): assert run("fail").returncode == 3
def test_traceback(): assert b"Traceback" not in run("fail").stderr
def test_file(tmp_path):
    run("save", cwd=tmp_path)
    assert (tmp_path / "out.txt").read_text() == "saved"
def test_goodbye(): assert run("finish").stdout == b"bye\n"
def test_name(): assert run("name", text=True).stdout == "programs.py\n"
def test_prompt(): assert run("ask", input="Ada\n", text=True).stdout == "Name? Ada\n"
def test_shell(): assert subprocess.getoutput(f"echo a | {sys.executable} {PROGRAM} shout") == "A"
def test_runpy(monkeypatch):
    monkeypatch.setattr(sys, "argv", [PROGRAM, "fail"])
    with pytest.raises(SystemExit) as info: runpy.run_path(PROGRAM, run_name="__main__")
    assert info.value.code == 3
