"""A small graded class whose results are built by hand, and a client for its marking pages."""

import json
from base64 import b64encode

import msgspec
from helpers import create_exercise_files, write_files

from grader.reporting.graded_files import GradedFiles, GradedFilesWriter
from grader.results.models import Example, ExerciseResult, TestResult
from grader.results.records import ClassResults, StudentRecord, read_results
from grader.reviews.digests import compute_answer_digests
from grader.util.notebooks.conversion import convert_notebook
from grader.web.local import AccessTokens, LocalResults, create_local_app
from grader.web.marking.answers import create_alias

MARKUP = "</textarea><img src=x onerror=document.title=1>"
SETTINGS = "points: 6\nrubric:\n  - Names: 2\n  - Method: [Direct: 2, Unclear: 0]\n"
NAMES = {
    "aquill": "Ada Quill",
    "bthistle": "Bram Thistle",
    "cmarrow": "Max Marrow",
    "dwren": MARKUP,
}
SOURCES = {
    "aquill": "# By Ada Quill (aquill)\ndef top(xs):\n    return max(xs)\n",
    "bthistle": f"def top(xs):\n    return xs[9]\n# {MARKUP}{' and on' * 40}\n",
    "cmarrow": "# Marrow, Max\n\ndef top(xs):\n    max(xs)\n    return xs[9]\n",
    "dwren": "def top(values):\n    return values[9]\n",
}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>top.document.title=1</script></svg>'  # noqa: E501
GIF = b64encode(b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\0;").decode()
OUTPUTS = [
    {"output_type": "stream", "text": ["\x1b[31mmean\x1b[0m ", MARKUP]},
    {"output_type": "display_data", "data": {"image/svg+xml": [SVG]}},
    {"output_type": "display_data", "data": {"text/html": MARKUP}},
    {"output_type": "display_data", "data": {"image/gif": GIF, "text/plain": "<Figure>"}},
    {"output_type": "display_data", "data": 3},
    None,
]
MARKDOWN = f"Quill says *skew*, $2*p*q$. {MARKUP} [a](javascript:x) ![b](https://example.org/b.png)"
NOTEBOOK = json.dumps(
    {
        "cells": [
            {"cell_type": "markdown", "source": MARKDOWN},
            {"cell_type": "code", "source": "%matplotlib inline\nplot(x)", "outputs": OUTPUTS},
        ]
    }
).encode()


def write_course(root):
    files = create_exercise_files("top", "def top(xs):\n    return max(xs)\n", "def test(): pass\n")
    files |= {
        "solutions/top/exercise.yaml": SETTINGS,
        "exercises/essay.ipynb": '{"cells": []}',
        "solutions/essay/exercise.yaml": "rubric: [Argument: 5]\n",
    }
    write_results(write_files(root, files))
    return root


def write_results(root, **changed_sources):
    """Write what `grade` would. Only aquill's `top` passes, and only she has an essay."""
    (root / "results/.grading").mkdir(parents=True, exist_ok=True)
    students = {}
    with GradedFilesWriter(str(root / "results/.grading/files.zip")) as writer:
        for key, source in (SOURCES | changed_sources).items():
            graded = GradedFiles({"top.py": source.encode()})
            failure = TestResult("test_it", "failed", "raised IndexError", "top.py", 2)
            example = Example("top([1])", "raised IndexError", "1")
            results = {
                "top": ExerciseResult("failed", 0, 6, [failure], example, group="g1"),
                "essay": ExerciseResult("missing", 0, 0),
            }
            source_paths = {"top.py": f"{key}/top.py"}
            if key == "aquill":
                results = {"top": ExerciseResult("passed", 6, 6)}
                results["essay"] = ExerciseResult("untested", 0, 0)
                graded.files["essay.py"] = convert_notebook("adaq-final.ipynb", NOTEBOOK)
                graded.notebooks["essay.py"] = NOTEBOOK
                source_paths["essay.py"] = "aquill/adaq-final.ipynb"
            writer.add_student(key, graded)
            students[key] = StudentRecord(
                None, 15, results, name=NAMES[key], source_paths=source_paths
            )
            students[key].answer_digests = compute_answer_digests(
                results, graded.files, graded.notebooks
            )
    (root / "results/results.json").unlink(missing_ok=True)
    (root / "results/results.json").write_bytes(msgspec.json.encode(ClassResults(1, students)))


def get_path(key, exercise="top"):
    return f"/exercises/{exercise}/{create_alias(key)}"


class Marker:
    """One signed-in `grader review`. Its forms carry a valid CSRF token."""

    def __init__(self, root, name="kim", output_directory="results"):
        self._results_path = root / output_directory / "results.json"
        self.tokens = AccessTokens()
        results = LocalResults(root, self._results_path.parent, name)
        self.app = create_local_app(results, self.tokens, hides_names=False)
        self.client = self.app.test_client()
        page = self.client.get(f"/?token={self.tokens.reusable}", follow_redirects=True).text
        self._csrf_token = page.partition('name="csrf_token" value="')[2].partition('"')[0]

    def get_page(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, response.text
        return response.text

    def post(self, path, **fields):
        fields["csrf_token"] = self._csrf_token
        return self.client.post(path, data=fields, follow_redirects=True)

    def change(self, key, action, exercise="top", **fields):
        digest = read_results(self._results_path).students[key].answer_digests[exercise]
        return self.post(get_path(key, exercise), **{"action": action, "digest": digest} | fields)
