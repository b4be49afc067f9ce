"""The `grader similarity` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import assignment_option, course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.similarity.analysis import ExerciseComparison
    from grader.similarity.solutions import Corpus

_EXISTING_PATH = click.Path(exists=True, path_type=Path)
_MAX_PRINTED_COUNT = 10  # of pairs, and of omissions


@click.command()
@click.argument("submissions_path", metavar="SUBMISSIONS", type=_EXISTING_PATH)
@assignment_option
@click.option(
    "--earlier",
    "earlier_paths",
    type=_EXISTING_PATH,
    metavar="SUBMISSIONS",
    multiple=True,
    help="An earlier year's download, to compare this one with. Repeat it for several.",
)
@click.option(
    "--top",
    "pair_count",
    type=click.IntRange(1, 10_000),
    default=50,
    metavar="N",
    help="How many pairs to keep for each exercise. By default, 50.",
)
@click.option(
    "--out",
    "page_path",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="HTML",
    help="The page to write. By default similarity.html in results/, or in results/NAME/.",
)
@click.option(
    "--json", "prints_json", is_flag=True, help="Print JSON, and write a page only with --out."
)
@course_option
def similarity(
    submissions_path: Path,
    assignment: str | None,
    earlier_paths: tuple[Path, ...],
    pair_count: int,
    page_path: Path | None,
    prints_json: bool,
) -> None:
    """Rank pairs of answers that may have been copied.

    SUBMISSIONS is anything that `grader grade` reads. No code is run, and no mark changes.
    """
    import json

    from grader.cli.progress_bar import ProgressBar
    from grader.similarity.analysis import build_json, compare_exercises
    from grader.similarity.page import check_page_path, create_default_page_path, write_page
    from grader.similarity.solutions import read_corpus
    from grader.util.errors import UserError

    course = load_current_course()
    scope = course.get_assignment(assignment)
    if not scope.exercises:
        raise UserError(f"'{scope.title}' has no exercises, so there is no code to compare.")
    if page_path:
        check_page_path(course, page_path)
    with ProgressBar() as progress:
        corpus = read_corpus(course, scope, submissions_path, earlier_paths, progress.report)
        comparisons = compare_exercises(corpus, pair_count, progress.report)
    if page_path or not prints_json:
        page_path = page_path or create_default_page_path(course, scope)
        write_page(page_path, scope.title, comparisons, corpus)
    if prints_json:
        click.echo(json.dumps(build_json(comparisons, corpus), indent=1))
    else:
        _print_summary(comparisons, corpus)
        print_text(f"\nRead the pairs side by side, before you judge: {page_path}")


def _print_summary(comparisons: "list[ExerciseComparison]", corpus: "Corpus") -> None:
    from grader.similarity.analysis import list_best_pairs
    from grader.similarity.ranking import STRONG_SCORE
    from grader.util.text import format_count

    counts = (
        format_count(sum(len(c.solutions) for c in comparisons), "answer"),
        format_count(sum(c.strong_pair_count for c in comparisons), "strong pair"),
        format_count(sum(len(c.clusters) for c in comparisons), "cluster"),
    )
    print_text("Compared {}: {}, {}.".format(*counts), bold=True)
    best_pairs = list_best_pairs(comparisons)[:_MAX_PRINTED_COUNT]
    name_width = max((len(comparison.name) for comparison, _ in best_pairs), default=0)
    for comparison, pair in best_pairs:
        labels = " and ".join(solution.author.label for solution in comparison.get_solutions(pair))
        line = f"  {pair.score:.2f}  {comparison.name:{name_width}}  {labels}"
        print_text(line, dim=pair.score < STRONG_SCORE)
    for omission in corpus.omissions[:_MAX_PRINTED_COUNT]:
        print_text(f"Not compared: {omission}", fg="yellow")
    if (hidden_count := len(corpus.omissions) - _MAX_PRINTED_COUNT) > 0:
        print_text(f"The page lists {hidden_count} more that were not compared.", fg="yellow")
    if not corpus.has_results:
        print_text(
            "To weigh shared wrong behaviour too, run `grader grade` on this download first."
        )
