import tempfile

from files import save, stop_words, total
from helper import HERE, expected_total


def test_data_beside_the_suite():
    assert total(HERE / "data" / "numbers.txt") == expected_total()


def test_data_by_relative_name():
    with open("expected.txt") as file:
        assert total("data/numbers.txt") == int(file.read())


def test_data_that_the_answer_names():
    assert stop_words() == ["a", "the"]


def test_tmp_path(tmp_path, monkeypatch):
    (tmp_path / "in.txt").write_text("4 5")
    save(tmp_path / "out.txt", "saved")
    assert (tmp_path / "out.txt").read_text() == "saved"
    monkeypatch.chdir(tmp_path)
    assert total("in.txt") == 9


def test_tempfile():
    with tempfile.TemporaryDirectory() as directory:
        save(f"{directory}/numbers.txt", "1 1")
        assert total(f"{directory}/numbers.txt") == 2
