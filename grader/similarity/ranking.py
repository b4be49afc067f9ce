"""Scores pairs of fingerprints, in time proportional to the number of solutions."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain
from math import ceil, fsum, log
from typing import NamedTuple

from grader.similarity.features import Fingerprint

STRONG_SCORE = 0.5

# These were tuned on questions 1 and 3 of the data set that benchmarks/similarity.py reads.
_LARGER_SIZE_EXPONENT = 0.4  # 0 would ignore the code that only the longer solution has
_OVERLAP_EXPONENT = 1.5
_RARITY_EXPONENT = 0.75
_HALF_SCORE_EVIDENCE = 8  # in features that only the pair has, in a class of 100
_BEHAVIOR_EVIDENCE = 8

_MIN_CANDIDATE_COUNT = 12  # for each solution
_MAX_NEIGHBOR_DISTANCE = 24  # within the list of the solutions that have a feature
_MAX_VISIT_COUNT = 600  # for each solution


class ScoredPair(NamedTuple):
    first_index: int
    second_index: int
    score: float  # from 0 to 1
    overlap: float  # the shared fraction of the two structures, weighted by rarity
    behavior_group_size: int  # 0 unless both are wrong in the same way


class PairRanker:
    """Ranks the solutions to one exercise.

    A score is the overlap of two structures, scaled by the evidence that it is no coincidence:
    the amount of structure, wording and wrong behavior that few other solutions share.
    """

    def __init__(
        self, fingerprints: Sequence[Fingerprint], behavior_groups: Sequence[str | None]
    ) -> None:
        self._fingerprints = fingerprints
        self._behavior_groups = behavior_groups
        self._group_sizes = Counter(filter(None, behavior_groups))
        self.frequencies = Counter(chain.from_iterable(chain.from_iterable(fingerprints)))
        # Both lists are indexed by the number of solutions that have a feature.
        other_counts = [max(count - 1, 1) for count in range(2 * len(fingerprints) + 1)]
        weights = [max(log((len(fingerprints) + 1) / count), 0) for count in other_counts]
        self._evidence_by_frequency = [
            weight / log(100) / count**_RARITY_EXPONENT
            for weight, count in zip(weights, other_counts, strict=True)
        ]
        self._weights = {feature: weights[count] for feature, count in self.frequencies.items()}
        self._evidence = {
            feature: self._evidence_by_frequency[count]
            for feature, count in self.frequencies.items()
            if count > 1
        }
        self._sizes = [fsum(map(self._weights.__getitem__, f.structure)) for f in fingerprints]

    def rank_pairs(self, current_count: int, min_pair_count: int) -> list[ScoredPair]:
        """Return the best pairs that include one of the first `current_count` solutions."""
        candidate_count = max(
            _MIN_CANDIDATE_COUNT, ceil(2 * min_pair_count / max(current_count, 1))
        )
        candidates = {*self._iter_candidates(current_count, candidate_count)}
        pairs = [pair for indexes in candidates if (pair := self._score_pair(*indexes))]
        return sorted(pairs, key=lambda pair: (-pair.score, pair.first_index, pair.second_index))

    def _score_pair(self, first_index: int, second_index: int) -> ScoredPair | None:
        first, second = self._fingerprints[first_index], self._fingerprints[second_index]
        shared = first.structure & second.structure
        smaller_size, larger_size = sorted((self._sizes[first_index], self._sizes[second_index]))
        if not shared or not smaller_size:
            return None
        size = smaller_size * (larger_size / smaller_size) ** _LARGER_SIZE_EXPONENT
        overlap = fsum(map(self._weights.__getitem__, shared)) / size
        evidence = fsum(map(self._evidence.__getitem__, shared | first.wording & second.wording))
        group, group_size = self._behavior_groups[first_index], 0
        if group and group == self._behavior_groups[second_index]:
            group_size = self._group_sizes[group]
            evidence += _BEHAVIOR_EVIDENCE * self._evidence_by_frequency[group_size]
        score = overlap**_OVERLAP_EXPONENT * evidence / (evidence + _HALF_SCORE_EVIDENCE)
        return ScoredPair(first_index, second_index, score, overlap, group_size)

    def _iter_candidates(self, current_count: int, limit: int) -> Iterator[tuple[int, int]]:
        """Pair each current solution with the `limit` others that share its rarest features."""
        postings_by_solution: dict[int, list[tuple[tuple[int, ...], float]]] = defaultdict(list)
        for posting in sorted(self._build_index().items(), key=lambda item: (len(item[0]), item)):
            for index in posting[0]:
                postings_by_solution[index].append(posting)
        distance = max(_MAX_NEIGHBOR_DISTANCE, limit)
        for index in range(current_count):
            evidence_by_other: dict[int, float] = defaultdict(float)
            visit_count = 0
            for indexes, evidence in postings_by_solution[index]:
                position = bisect_left(indexes, index)
                neighbors = indexes[max(position - distance, 0) : position + distance + 1]
                for other in neighbors:
                    evidence_by_other[other] += evidence
                visit_count += len(neighbors)
                if visit_count > _MAX_VISIT_COUNT and len(evidence_by_other) > limit:
                    break
            evidence_by_other.pop(index, None)
            for other in nlargest(limit, evidence_by_other, key=evidence_by_other.__getitem__):
                yield min(index, other), max(index, other)

    def _build_index(self) -> dict[tuple[int, ...], float]:
        """Return the evidence of the shared features, summed by the solutions that have them."""
        indexes_by_feature = defaultdict(list)
        for index, fingerprint in enumerate(self._fingerprints):
            for feature in fingerprint.structure:
                indexes_by_feature[feature].append(index)
        counts = Counter(tuple(indexes) for indexes in indexes_by_feature.values() if indexes[1:])
        return {
            indexes: count * self._evidence_by_frequency[len(indexes)]
            for indexes, count in counts.items()
        }


def find_clusters(pairs: Sequence[ScoredPair]) -> list[list[int]]:
    """Return each set of three or more solutions that strong pairs connect, the largest first."""
    clusters: dict[int, list[int]] = {}
    for first, second, score, *_ in pairs:
        if score >= STRONG_SCORE:
            members = (clusters.setdefault(index, [index]) for index in (first, second))
            smaller, larger = sorted(members, key=len)
            if smaller is not larger:
                larger += smaller
                clusters |= dict.fromkeys(smaller, larger)
    distinct = [sorted(members) for index, members in clusters.items() if index == members[0]]
    return sorted((c for c in distinct if len(c) > 2), key=lambda members: (-len(members), members))
