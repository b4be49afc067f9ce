"""Runs the code blocks of docs/first-exercise.md, and checks the output that the page shows."""

import json
import re
import shlex

from helpers import ROOT, write_files

CODE_BLOCK = re.compile(r"(?ms)^(?:`([^`\n]+)`:\n\n)?```(\w+)\n(.*?)^```")


def test_tutorial_steps_produce_the_documented_scores(tmp_path, invoke_grader):
    page = (ROOT / "docs/first-exercise.md").read_text("utf-8")
    working_directory, output = tmp_path, ""
    for path, language, text in CODE_BLOCK.findall(page):
        if path:
            write_files(working_directory, {path: text})
        elif language == "text":
            assert text in output
        for line in text.splitlines() if language == "sh" else ():
            match shlex.split(line):
                case ["mkdir", name]:
                    (working_directory / name).mkdir()
                case ["cd", name]:
                    working_directory /= name
                case ["rm", name]:
                    (working_directory / name).unlink()
                case [program, *arguments]:
                    result = invoke_grader(*arguments, cwd=working_directory)
                    output = result.output
                    assert (program, result.exit_code) == ("grader", 0), output

    students = json.loads((working_directory / "results/results.json").read_text("utf-8"))[
        "students"
    ]
    assert f"Ada gets {students['ada']['score']:g} points" in page
    assert f"Ben gets {students['ben']['score']:g}." in page
    feedback = (working_directory / "results/feedback/ben.md").read_text("utf-8")
    assert "is_leap(100)" in feedback
    assert "Years that end in 00" in feedback
