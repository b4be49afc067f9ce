"""What `make demo` shows of the sample class."""

import json

from helpers import ROOT

from grader.reviews.digests import compute_answer_digests
from grader.reviews.store import ReviewStore

EXAMPLES = ROOT / "examples"


def test_only_the_documented_pair_is_strong(invoke_grader):
    arguments = (EXAMPLES / "submissions", "--assignment", "core", "--json")
    pairs = json.loads(invoke_grader("similarity", *arguments, cwd=ROOT).stdout)["pairs"]
    strong_pairs = [pair["students"] for pair in pairs if pair["score"] >= 0.5]
    assert strong_pairs == [["aquill", "gnettle"]] * 5


def test_the_reviews_are_of_the_current_answers():
    store = ReviewStore(EXAMPLES)
    unmarked_keys = []
    for directory in sorted((EXAMPLES / "submissions").iterdir()):
        [path] = directory.rglob("[kK][nN][nN]*.py")
        digest = compute_answer_digests(["knn"], {"knn.py": path.read_bytes()}, {})["knn"]
        if {entry.answer for entry in store.get_review(directory.name, {}).entries} != {digest}:
            unmarked_keys.append(directory.name)
    assert unmarked_keys == ["cmarrow", "hsprocket"]
