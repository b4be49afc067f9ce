"""similarity.html: the pairs side by side, and the clusters."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from jinja2 import ChoiceLoader, FileSystemLoader
from markupsafe import Markup

from grader.course.assignments import Assignment
from grader.course.layout import CONTENT_DIRECTORIES
from grader.course.model import Course
from grader.reporting.markup import LineAnnotation, format_code
from grader.reporting.output_directory import OUTPUT_STATE_DIRECTORY
from grader.reporting.templating import create_environment, format_hash_sources
from grader.results.records import get_default_output_directory
from grader.similarity.analysis import ExerciseComparison, Match, list_best_pairs
from grader.similarity.ranking import STRONG_SCORE, ScoredPair
from grader.similarity.solutions import Author, Corpus, Solution
from grader.util.errors import UserError
from grader.util.files import write_atomically

PAGE_FILENAME = "similarity.html"

_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
_MAX_HIGHLIGHTED_BYTES = 300_000  # of the whole page; Pygments would dominate the run time


class _PairView(NamedTuple):
    anchor: str
    exercise_name: str
    pair: ScoredPair
    authors: tuple[Author, Author]
    listings: list[dict[str, Markup]]  # for each author, by path


def check_page_path(course: Course, path: Path) -> None:
    """Raise UserError if a page at `path` could replace another file or reach students."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out must end with .html, as in {PAGE_FILENAME}.", path)
    for name in CONTENT_DIRECTORIES:
        if path.resolve().is_relative_to(course.root / name):
            message = f"lies in the course's {name}/, where it could reach students. Change --out."
            raise UserError(message, path)


def create_default_page_path(course: Course, assignment: Assignment) -> Path:
    directory = get_default_output_directory(course, assignment)
    # Without this marker, `grade` would refuse the directory as holding someone's other files.
    (directory / OUTPUT_STATE_DIRECTORY).mkdir(parents=True, exist_ok=True)
    return directory / PAGE_FILENAME


def write_page(
    path: Path, title: str, comparisons: list[ExerciseComparison], corpus: Corpus
) -> None:
    environment = create_environment(autoescape=True)
    assert environment.loader
    environment.loader = ChoiceLoader([FileSystemLoader(_TEMPLATE_DIRECTORY), environment.loader])
    views = _build_pair_views(comparisons)
    asset_paths = [str(_TEMPLATE_DIRECTORY / f"similarity.{suffix}") for suffix in ("css", "js")]
    html = environment.get_template("similarity.html.jinja").render(
        title=title,
        corpus=corpus,
        comparisons=comparisons,
        views=views,
        recurring_views=_find_recurring_pairs(views),
        strong_score=STRONG_SCORE,
        stylesheet_path=asset_paths[0],
        script_path=asset_paths[1],
        format_hash_sources=format_hash_sources,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, html.encode(errors="replace"))


def _build_pair_views(comparisons: list[ExerciseComparison]) -> list[_PairView]:
    views = []
    remaining_bytes = _MAX_HIGHLIGHTED_BYTES
    for number, (comparison, pair) in enumerate(list_best_pairs(comparisons), 1):
        anchor, solutions = f"pair-{number}", comparison.get_solutions(pair)
        remaining_bytes -= sum(len(source) for s in solutions for source in s.files.values())
        matches = [*comparison.find_matches(pair)]
        listings = [
            _format_listings(solution, side, anchor, matches, is_highlighted=remaining_bytes > 0)
            for side, solution in enumerate(solutions)
        ]
        authors = solutions[0].author, solutions[1].author
        views.append(_PairView(anchor, comparison.name, pair, authors, listings))
    return views


def _format_listings(
    solution: Solution, side: int, anchor: str, matches: list[Match], is_highlighted: bool
) -> dict[str, Markup]:
    """The IDs of a match's lines share a prefix, by which the script finds them on both sides."""
    annotations: dict[str, dict[int, LineAnnotation]] = {path: {} for path in solution.files}
    for number, match in enumerate(matches):
        for path, line in match.locations[side]:
            annotation = LineAnnotation(match.is_rare, [f"{anchor}-{number}:{side}-{line}"])
            if match.is_rare or line not in annotations[path]:
                annotations[path][line] = annotation
    return {
        path: format_code(source, annotations[path], is_highlighted=is_highlighted)
        for path, source in solution.files.items()
    }


def _find_recurring_pairs(views: list[_PairView]) -> list[list[_PairView]]:
    """Return the views of each two authors who are a strong pair in several exercises."""
    views_by_authors = defaultdict(list)
    for view in views:
        if view.pair.score >= STRONG_SCORE:
            views_by_authors[view.authors].append(view)
    return sorted((v for v in views_by_authors.values() if len(v) > 1), key=len, reverse=True)
