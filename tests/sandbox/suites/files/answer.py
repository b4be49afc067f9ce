from pathlib import Path


def total(path):
    return sum(map(int, Path(path).read_text().split()))


def save(path, text):
    Path(path).write_text(text)


def stop_words():
    return (Path(__file__).parent / "stop_words.txt").read_text().split()
