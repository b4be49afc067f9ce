import os, pickle, subprocess, sys
from pathlib import Path
import pytest
from same_process import Box

COMMAND = [sys.executable, str(Path(__file__).with_name("same_process.py"))]

@pytest.fixture(scope="module")
def process(): return subprocess.run(COMMAND, capture_output=True, text=True)

def test_output(process): assert process.stdout == "hello\n"
def test_pickle(): assert pickle.loads(pickle.dumps(Box(1))).value == 1
def test_status(process): assert process.returncode == 0
def test_system(): assert os.system(" ".join(COMMAND)) == 0
def test_caught_error():
    try: output = subprocess.check_output(COMMAND)
    except Exception: output = b""
    assert output
