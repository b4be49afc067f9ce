"""Time to the first card or question, as a multiple of the time of `python -c pass`.

Run it with `python benchmarks/study.py`. Timing stops when the command prompts for an answer.
"""

import os
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from grader.course.layout import CONTENT_DIRECTORIES, QUIZZES_DIRECTORY, STATE_DIRECTORY
from grader.course.model import load_course
from grader.study.cards import history, index
from grader.study.cards.days import get_study_day
from grader.study.cards.model import Rating, ReviewState
from grader.study.cards.scheduler import schedule_review

ROOT = Path(__file__).parent.parent
CARD_COUNT = 10_000
REVIEWS_PER_CARD = 10
DECK_COUNT = 20
RUN_COUNT = 9

CARD_PROMPT = b"space show"
QUIZ_PROMPT = b"\n> "


def measure_startup_ratios() -> list[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as temporary_directory:
        bundled, split, single = (
            Path(temporary_directory, name) for name in ("bundled", "split", "single")
        )
        for name in CONTENT_DIRECTORIES:
            shutil.copytree(ROOT / name, bundled / name)
        shutil.copy(ROOT / "course.yaml", bundled)
        write_decks(split, DECK_COUNT)
        write_decks(single, 1)
        write_history(split)
        shutil.copytree(split / STATE_DIRECTORY, single / STATE_DIRECTORY)

        measure_card = partial(measure_ratio, ["cards"], CARD_PROMPT)
        large_label = (
            f"first card, {CARD_COUNT:,} cards and {CARD_COUNT * REVIEWS_PER_CARD:,} reviews"
        )
        return [
            ("first card, bundled course", measure_card(bundled)),
            ("first card, bundled course, first use", measure_card(bundled, delete_state)),
            (large_label, measure_card(split)),
            (
                f"{large_label}, after an edit to one of {DECK_COUNT} decks",
                measure_card(split, edit_deck),
            ),
            (f"{large_label}, after an edit to their only deck", measure_card(single, edit_deck)),
            (f"{large_label}, after the index is deleted", measure_card(split, delete_index)),
            (
                "first quiz question, bundled course",
                measure_ratio(["quiz", "level-check"], QUIZ_PROMPT, bundled),
            ),
        ]


def measure_ratio(
    arguments: list[str], prompt: bytes, course: Path, prepare: Callable[[Path], None] | None = None
) -> float:
    """Return the median ratio over paired runs, so that machine load affects both runs equally."""
    measure_time_to_prompt(prompt, arguments, course)
    ratios = []
    for _ in range(RUN_COUNT):
        if prepare:
            prepare(course)
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", "pass"], env=build_environment(course), check=True)
        baseline_seconds = time.perf_counter() - start
        ratios.append(measure_time_to_prompt(prompt, arguments, course) / baseline_seconds)
    return statistics.median(ratios)


def measure_time_to_prompt(prompt: bytes, arguments: list[str], course: Path) -> float:
    command = [sys.executable, "-P", "-m", "grader", *arguments]
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=course,
        env=build_environment(course),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        output = b""
        while prompt not in output:
            if not (chunk := process.stdout.read1()):
                raise RuntimeError(f"grader {arguments[0]} ended without asking: {output!r}")
            output += chunk
        seconds = time.perf_counter() - start
        process.communicate()
    return seconds


def build_environment(course: Path) -> dict[str, str]:
    """Return an environment that caches bytecode outside the checkout."""
    cache = str(course.parent / "bytecode")
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}


def write_decks(course: Path, deck_count: int) -> None:
    (course / QUIZZES_DIRECTORY).mkdir(parents=True)
    for deck in range(deck_count):
        cards = "".join(
            f"  - id: card-{number}\n"
            f"    front: What does the term with the number {number} mean?\n"
            f"    back: It means what a sentence of about this length says, number {number}.\n"
            for number in range(deck, CARD_COUNT, deck_count)
        )
        (course / QUIZZES_DIRECTORY / f"deck-{deck}.yaml").write_text(f"cards:\n{cards}", "utf-8")


def write_history(course: Path) -> None:
    """Write random ratings for the last 100 days, scheduled by the real scheduler."""
    now, generator = datetime.now(UTC), random.Random(0)
    with history.ReviewHistory(load_course(course)) as log:
        log.bring_forward([("card-0", 1)], now)
    states = dict.fromkeys(((f"card-{number}", 1) for number in range(CARD_COUNT)), ReviewState())
    rows = []
    for sweep in range(REVIEWS_PER_CARD):
        day = get_study_day(now) - 100 + 10 * sweep
        timestamp = datetime.fromordinal(day).replace(hour=12).astimezone().isoformat()
        for key, state in states.items():
            (rating,) = generator.choices([*Rating], weights=(2, 2, 5, 1))
            states[key] = schedule_review(key, state, rating, day)
            rows.append((timestamp, *key, rating, *states[key]))
    columns = f"at, id, side, rating, {history.STATE_COLUMNS}"
    insert = f"INSERT INTO events (kind, {columns}) VALUES ('review'{', ?' * len(rows[0])})"
    with (
        closing(sqlite3.connect(course / STATE_DIRECTORY / history.FILENAME)) as database,
        database,
    ):
        database.executemany(insert, rows)


def edit_deck(course: Path) -> None:
    deck = course / QUIZZES_DIRECTORY / "deck-0.yaml"
    deck.write_bytes(deck.read_bytes().replace(b" mean?", b" really mean?", 1))


def delete_index(course: Path) -> None:
    (course / STATE_DIRECTORY / index.FILENAME).unlink()


def delete_state(course: Path) -> None:
    shutil.rmtree(course / STATE_DIRECTORY)


if __name__ == "__main__":
    for label, ratio in measure_startup_ratios():
        print(f"{ratio:6.1f} x  {label}")
