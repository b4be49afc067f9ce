from pathlib import Path

HERE = Path(__file__).parent


def expected_total():
    return int((HERE / "expected.txt").read_text())
