"""The source lines that feedback names, such as "knn.py, line 4" or "lab.ipynb, cell 2, line 1".

Stored results hold most locations only inside their sentences, so they are parsed from the text.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.util.notebooks.source_map import is_converted

# A bare line number, in the two sentences of static_checks.py that have one, is in the solution.
LOCATION_PATTERN = re.compile(
    r"""(?<![\w./-])(?P<file>[\w./-]+\.(?:py|ipynb)),\ (?:cell\ (?P<cell>\d{1,7}),\ )?
        line\ (?P<line>\d{1,7})
    | (?:(?<=def,\ on\ )line|\bLine(?=\ \d+\ defines\ ))\ (?P<solution_line>\d{1,7})""",
    re.VERBOSE,
)


class Location(NamedTuple):
    file: str  # empty for the exercise's own solution
    cell: int  # 0 unless `file` is a notebook
    line: int

    def format_anchor(self, exercise_name: str) -> str:
        """Return an element ID that is unique on a page of several exercises."""
        return f"{exercise_name}:{self.file}:{self.cell}:{self.line}"


def parse_location(match: re.Match[str]) -> Location:
    """Return the location that a match of `LOCATION_PATTERN` names."""
    line = int(match["line"] or match["solution_line"])
    return Location(match["file"] or "", int(match["cell"] or 0), line)


def find_locations(texts: Iterable[str]) -> list[Location]:
    """Return the distinct locations in `texts`, in order."""
    matches = (m for text in texts if "ine " in text for m in LOCATION_PATTERN.finditer(text))
    return [*dict.fromkeys(map(parse_location, matches))]


def resolve_location(
    location: Location, files: Mapping[str, bytes], solution_filename: str
) -> tuple[str, int] | None:
    """Return the key in `files` and the line that `location` names, or None if there is none."""
    if not location.cell:
        filename = location.file or solution_filename
        return (filename, location.line) if filename in files else None
    # A notebook's name may contain spaces, so `location.file` may be only its last word.
    origin = re.escape(f"{location.file}, cell {location.cell}".encode())
    directive_pattern = re.compile(rb"^#line (\d{1,7}) .*%b$" % origin, re.MULTILINE)
    for filename in sorted(files, key=lambda name: name != solution_filename):
        source = files[filename]
        directives = directive_pattern.finditer(source) if is_converted(source) else ()
        if matches := [match for match in directives if int(match[1]) <= location.line]:
            directive_line = source.count(b"\n", 0, matches[-1].start()) + 1
            return filename, directive_line + 1 + location.line - int(matches[-1][1])
    return None
