"""Compares the solutions to each exercise of an assignment."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.similarity.features import Fingerprinter
from grader.similarity.ranking import STRONG_SCORE, PairRanker, ScoredPair, find_clusters
from grader.similarity.solutions import Corpus, Solution
from grader.util.log import log_exception
from grader.util.progress import ProgressCallback, start_phase

JSON_FORMAT = 1

_SCORE_DECIMALS = 4
_MAX_RARE_FRACTION = 0.1  # of the other solutions

Location = tuple[str, int]  # the path of a file, and a line


class Match(NamedTuple):
    """A statement that both solutions of a pair have."""

    locations: tuple[list[Location], list[Location]]  # in each solution
    is_rare: bool


class ExerciseComparison:
    """The best pairs of one exercise, whose indexes refer to `solutions`."""

    def __init__(
        self,
        name: str,
        corpus: Corpus,
        pair_count: int,
        advance_progress: Callable[[], None] = lambda: None,
    ) -> None:
        """Keeps up to `pair_count` pairs, and may add to `corpus.omissions`."""
        self.name = name
        self.solutions: list[Solution] = []
        self._fingerprinter = Fingerprinter([*corpus.provided_files[name].values()])
        fingerprints = []
        for solution in corpus.solutions[name]:
            advance_progress()
            try:
                fingerprint = self._fingerprinter.compute_fingerprint(solution.files.values())
            except RecursionError:
                log_exception(f"fingerprint {[*solution.files]}")
                corpus.omissions.append(f"{solution.author.label}: {name} is nested too deeply.")
                continue
            if fingerprint.structure:  # or else it is only the stub
                fingerprints.append(fingerprint)
                self.solutions.append(solution)
        self.current_count = sum(not solution.author.is_earlier for solution in self.solutions)
        ranker = PairRanker(fingerprints, [solution.behavior_group for solution in self.solutions])
        all_pairs = ranker.rank_pairs(self.current_count, pair_count)
        self.pairs = all_pairs[:pair_count]
        self.strong_pair_count = sum(pair.score >= STRONG_SCORE for pair in all_pairs)
        self.clusters = find_clusters(all_pairs)
        self._frequencies = ranker.frequencies

    def get_solutions(self, pair: ScoredPair) -> tuple[Solution, Solution]:
        return self.solutions[pair.first_index], self.solutions[pair.second_index]

    def find_matches(self, pair: ScoredPair) -> Iterator[Match]:
        """Pair up equal statements, then moved ones, then those with other variables."""
        first, second = map(self._list_statements, self.get_solutions(pair))
        max_rare_frequency = 2 + _MAX_RARE_FRACTION * (len(self.solutions) - 2)
        for hash_index in range(3):
            indexes_by_hash: dict[int, list[int]] = defaultdict(list)
            for index in reversed(second):
                indexes_by_hash[second[index][0][hash_index]].append(index)
            for index, (hashes, locations) in [*first.items()]:
                if candidates := indexes_by_hash[hashes[hash_index]]:
                    frequency = self._frequencies[hashes[max(hash_index, 1)]]  # in any context
                    is_rare = 0 < frequency <= max_rare_frequency
                    yield Match((locations, second.pop(candidates.pop())[1]), is_rare)
                    del first[index]

    def _list_statements(
        self, solution: Solution
    ) -> dict[int, tuple[tuple[int, ...], list[Location]]]:
        """Return the hashes and lines of each statement that the stub lacks, by source order."""
        statements = (
            (statement[:3], [(path, line) for line in statement.lines])
            for path, source in solution.files.items()
            for statement in self._fingerprinter.list_statements(source)
        )
        return dict(enumerate(statements))


def compare_exercises(
    corpus: Corpus, pair_count: int, report_progress: ProgressCallback
) -> list[ExerciseComparison]:
    solution_count = sum(map(len, corpus.solutions.values()))
    advance = start_phase("Comparing", solution_count, report_progress)
    return [ExerciseComparison(name, corpus, pair_count, advance) for name in corpus.solutions]


def list_best_pairs(
    comparisons: list[ExerciseComparison],
) -> list[tuple[ExerciseComparison, ScoredPair]]:
    pairs = [(comparison, pair) for comparison in comparisons for pair in comparison.pairs]
    return sorted(pairs, key=lambda item: -item[1].score)


def build_json(comparisons: list[ExerciseComparison], corpus: Corpus) -> dict[str, object]:
    """A group appears under the key of its first member, and `groups` lists them all."""
    authors = (solution.author for c in comparisons for solution in c.solutions)
    return {
        "format": JSON_FORMAT,
        "pairs": [
            {
                "exercise": comparison.name,
                "students": [s.author.keys[0] for s in comparison.get_solutions(pair)],
                "score": round(pair.score, _SCORE_DECIMALS),
            }
            for comparison, pair in list_best_pairs(comparisons)
        ],
        "clusters": [
            {"exercise": c.name, "students": [c.solutions[i].author.keys[0] for i in cluster]}
            for c in comparisons
            for cluster in c.clusters
        ],
        "groups": {author.keys[0]: author.keys for author in authors if len(author.keys) > 1},
        "not_compared": corpus.omissions,
    }
