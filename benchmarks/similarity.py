"""Measures how many disguised copies `grader similarity` finds, beside copydetect, and its speed.

    python -m benchmarks.similarity [OPTIONS] DIRECTORY...

Each DIRECTORY has real answers to one exercise, as .py files. For the Refactory data set
(githubhuyang/refactory), unzip data.zip and name data/question_N/code/correct.
"""

import ast
import io
import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.disguises import EXTRA_DISGUISES, STANDARD_DISGUISES, disguise_source
from benchmarks.plain_course import list_student_ids, write_file
from benchmarks.timing import GRADER, ROOT, Row, Workload, run_command
from grader.course.model import load_course
from grader.similarity.features import Fingerprinter
from grader.similarity.ranking import PairRanker
from grader.util.source import try_parse_source

_CLASS_SIZE = 100
_COPY_COUNT = 10
_RANK_LIMIT = 20

Ranker = Callable[[list[str]], list[tuple[int, int]]]  # from sources to their indexes, best first


def _rank_with_levelcheck(sources: list[str]) -> list[tuple[int, int]]:
    """Neither tool gets a stub or test results."""
    fingerprints = [*map(_compute_fingerprint, sources)]
    pairs = PairRanker(fingerprints, [None] * len(sources)).rank_pairs(len(sources), _RANK_LIMIT)
    return [(pair.first_index, pair.second_index) for pair in pairs]


@cache
def _compute_fingerprint(source: str):
    return Fingerprinter([]).compute_fingerprint([source.encode()])


def _rank_with_copydetect(measure: str, sources: list[str]) -> list[tuple[int, int]]:
    pairs = combinations(range(len(sources)), 2)
    return sorted(pairs, key=lambda pair: -_run_copydetect(*(sources[i] for i in pair))[measure])


@cache
def _run_copydetect(first_source: str, second_source: str) -> dict[str, float]:
    """Return the shared tokens as a count, and as a fraction of the file where it is smaller."""
    from copydetect import compare_files

    first, second = map(_compute_copydetect_fingerprint, (first_source, second_source))
    token_count, fractions, _ = compare_files(first, second)
    return {"count": token_count, "fraction": min(fractions)}


@cache
def _compute_copydetect_fingerprint(source: str):
    from copydetect import CodeFingerprint, defaults

    window_size = defaults.GUARANTEE_THRESHOLD - defaults.NOISE_THRESHOLD + 1
    return CodeFingerprint("a.py", defaults.NOISE_THRESHOLD, window_size, fp=io.StringIO(source))


_RANKERS: dict[str, Ranker] = {
    "Levelcheck": _rank_with_levelcheck,
    "copydetect, by fraction": partial(_rank_with_copydetect, "fraction"),
    "copydetect, by count": partial(_rank_with_copydetect, "count"),
}


def _read_valid_sources(paths: Iterator[Path]) -> list[str]:
    sources = (path.read_text("utf-8", "replace") for path in sorted(paths))
    return [source for source in sources if try_parse_source(source)]


def _plant_copies(
    answers: list[str], disguises: tuple, longest_fraction: float, seed: int
) -> tuple[list[str], set[tuple[int, int]]]:
    """Return a class with copies of some of its longest answers, and the planted pairs."""
    rng = random.Random(seed)
    sources = rng.sample(answers, _CLASS_SIZE)
    sizes = [sum(1 for _ in ast.walk(ast.parse(source))) for source in sources]
    longest = sorted(range(_CLASS_SIZE), key=lambda index: -sizes[index])
    originals = rng.sample(longest[: round(longest_fraction * _CLASS_SIZE)], _COPY_COUNT)
    sources += [disguise_source(sources[index], disguises, rng) for index in originals]
    return sources, {(original, copy) for copy, original in enumerate(originals, _CLASS_SIZE)}


def _format_recall(ranker: Ranker, classes: list[tuple[list[str], set[tuple[int, int]]]]) -> str:
    found_count = sum(
        len(planted & {*ranker(sources)[:_RANK_LIMIT]}) for sources, planted in classes
    )
    return f"{found_count / (_COPY_COUNT * len(classes)):.0%}"


def measure_similarity(directory: Path, workload: Workload) -> Iterator[Row]:
    """Time the command on disguised variants of the sample class's five files, page included."""
    exercise_names = load_course(ROOT).get_assignment("core").exercises
    answers = {
        name: _read_valid_sources((ROOT / "examples/submissions").rglob(f"{name}.py"))
        for name in exercise_names
    }
    rng = random.Random(0)
    full_count = workload.get_student_count(1000)
    for student_count in (max(full_count // 4, 2), full_count):
        submissions = directory / str(student_count)
        for student_id in list_student_ids(student_count):
            for name, sources in answers.items():
                disguises = (*rng.sample([*EXTRA_DISGUISES.values()], 2), *STANDARD_DISGUISES)
                source = disguise_source(rng.choice(sources), disguises, rng)
                write_file(submissions / student_id / f"{name}.py", source)
        command = [GRADER, "similarity", submissions, "--assignment", "core"]
        seconds = run_command([*command, "--out", directory / "similarity.html"], ROOT).seconds
        yield f"{student_count:,} students with five files", f"{seconds:.1f} s"


@click.command(help=__doc__)
@click.argument(
    "directories", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--seeds", "seed_count", default=10, help="The number of classes for each row.")
@click.option("--first-seed", default=200, help="Lower seeds were used during development.")
@click.option(
    "--longest",
    "longest_fraction",
    type=click.FloatRange(_COPY_COUNT / _CLASS_SIZE, 1),
    default=0.25,
    help="The fraction of the answers, by size, that may be copied.",
)
@click.option("--standard-only", is_flag=True, help="Skip the extra disguises.")
@click.option(
    "--keep-duplicates",
    is_flag=True,
    help="Keep identical files. They rightly take some of the first ranks, and count as misses.",
)
@click.option(
    "--students", "student_count", default=1000, help="The largest class to time, or 0 for none."
)
def main(
    directories: tuple[Path, ...],
    seed_count: int,
    first_seed: int,
    longest_fraction: float,
    standard_only: bool,
    keep_duplicates: bool,
    student_count: int,
) -> None:
    seeds = range(first_seed, first_seed + seed_count)
    scenarios = {"standard": STANDARD_DISGUISES} | {
        f"also {name}": (disguise, *STANDARD_DISGUISES)
        for name, disguise in EXTRA_DISGUISES.items()
        if not standard_only
    }
    print(f"| Answers | Disguise | {' | '.join(_RANKERS)} |\n|---|---|---|---|---|")
    for directory in directories:
        answers = _read_valid_sources(directory.rglob("*.py"))
        answers = answers if keep_duplicates else [*dict.fromkeys(answers)]
        if len(answers) < _CLASS_SIZE:
            raise click.UsageError(f"{directory} has {len(answers)} answers, not {_CLASS_SIZE}.")
        for name, disguises in scenarios.items():
            classes = [_plant_copies(answers, disguises, longest_fraction, seed) for seed in seeds]
            recalls = (_format_recall(ranker, classes) for ranker in _RANKERS.values())
            print(f"| {directory} | {name} | {' | '.join(recalls)} |", flush=True)
    if student_count:
        with TemporaryDirectory() as temporary_directory:
            rows = measure_similarity(Path(temporary_directory), Workload(student_count, 1))
            print("", *(f"{label}: {measurement}" for label, measurement in rows), sep="\n")


if __name__ == "__main__":
    main()
