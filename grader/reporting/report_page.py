"""Renders report.html, and the same report for the class server.

The page builds DOM nodes only for the visible rows or the selected student. In the file, each
student's view is an inert block of HTML at the end. The server sends one on request instead.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from statistics import fmean, median
from urllib.parse import quote

import msgspec
from markupsafe import Markup, escape

from grader.reporting import statistics
from grader.reporting.disk import ByteRange, Spool
from grader.reporting.groups import ShortestMembers, find_large_groups, sample_group_members
from grader.reporting.html_feedback import render_feedback_body
from grader.reporting.item_analysis import analyze_items, select_notable_items
from grader.reporting.listings import ListingBuilder
from grader.reporting.markup import decode_code
from grader.reporting.outcomes import OUTCOME_LABELS
from grader.reporting.student_table import build_student_row
from grader.reporting.student_view import (
    SectionCache,
    StudentFeedback,
    build_feedback,
    format_display_name,
)
from grader.reporting.templating import format_hash_sources, load_html_template
from grader.results.messages import format_example
from grader.results.records import ClassResults, StudentRecord
from grader.util.text import escape_unprintable

_SCRIPT_FILENAMES = ("report_search.js", "report_table.js", "report_code.js", "report_router.js")
_TEMPLATE_FILENAMES = [
    f"{stem}.html.jinja" for stem in ("base", "macros", "feedback_body", "report", "report_macros")
]


class ReportBuilder:
    """Stores each student's view in `spool`, and then renders the report in chunks."""

    def __init__(self, spool: Spool, shortest_members: ShortestMembers) -> None:
        self._spool = spool
        self._shortest_members = shortest_members
        self._byte_ranges: dict[str, ByteRange] = {}
        for filename in _TEMPLATE_FILENAMES:  # They compile while the Engine starts.
            load_html_template(filename)

    def add_student(
        self, key: str, record: StudentRecord, feedback: StudentFeedback, files: dict[str, bytes]
    ) -> None:
        view = _render_view(record, feedback, files)
        self._byte_ranges[key] = self._spool.append_bytes(view.encode())

    def render_chunks(self, results: ClassResults) -> Iterator[bytes]:
        yield _render_overview(results, self._shortest_members).encode()
        for index, key in enumerate(results.students):
            # Every "<" of users' text is escaped, so a view cannot close its script element.
            view = self._spool.read_bytes(self._byte_ranges[key])
            yield b'<script type="text/html" id="view-%d">%s</script>\n' % (index, view)
        yield b"</body>\n</html>\n"


def render_live_report(
    results: ClassResults,
    load_files: Callable[[str], Mapping[str, bytes]],
    student_url: str,
    *,
    links: Sequence[tuple[str, str]] = (),
    notice: str = "",
) -> str:
    """Return the report without the students' views, which it fetches from `student_url`?key=KEY.

    `load_files` returns a student's graded files. It is called for a few members of each group.
    `links` are the titles and URLs for the page's header, and `notice` goes above the report.
    """
    members = sample_group_members(results, load_files)
    return _render_overview(results, members, student_url, links, notice)


def render_student_view(
    key: str, record: StudentRecord, files: Mapping[str, bytes], *, count_quizzes: bool = False
) -> str:
    """Return the HTML fragment that the report shows for one student. It is for staff only."""
    return _render_view(record, build_feedback(key, record, SectionCache(), count_quizzes), files)


def get_report_policy() -> str:
    """Return a content security policy that allows the report's own styles and scripts only."""
    return (
        f"default-src 'none'; style-src {format_hash_sources('style.css', 'report.css')}; "
        f"script-src {format_hash_sources(*_SCRIPT_FILENAMES)}; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'"
    )


def _render_view(
    record: StudentRecord, feedback: StudentFeedback, files: Mapping[str, bytes]
) -> str:
    # Pygments would cost more than grading does, so report_code.js highlights the open view.
    listings = ListingBuilder(files, is_highlighted=False)
    problems = {n: r.grader_problem for n, r in record.exercises.items() if r.grader_problem}
    return load_html_template("report_student.html.jinja").render(
        display_name=feedback.display_name,
        attention=[item for item in record.attention if item.kind != "grader_error"],
        body=render_feedback_body(feedback, listings, problems),
        candidates=[listings.build_listing(f.path, f.source) for f in record.ignored if f.source],
        other_files=listings.build_remaining_listings(),
    )


class _StudentLinks:
    """Links to students, and to subsets of the table. Neither kind of URL holds a row number."""

    def __init__(self, students: Mapping[str, StudentRecord]) -> None:
        self._students = students
        self._indexes = {key: index for index, key in enumerate(students)}
        self._links: dict[str, str] = {}
        self.subsets: dict[str, tuple[str, list[int]]] = {}  # a label and rows, by ID

    def format_links(self, keys: Iterable[str]) -> Markup:
        return Markup(", ".join(self._links.get(key) or self._format_link(key) for key in keys))

    def _format_link(self, key: str) -> str:
        name = escape(escape_unprintable(format_display_name(key, self._students[key])))
        self._links[key] = f'<a href="#student={quote(key, safe="")}">{name}</a>'
        return self._links[key]

    def add_subset(self, label: str, keys: Iterable[str]) -> str:
        """Register the students in `keys` under `label`, and return the subset's ID."""
        label = escape_unprintable(label)
        subset_id = blake2b(label.encode(), digest_size=6).hexdigest()
        self.subsets[subset_id] = label, [self._indexes[key] for key in keys]
        return subset_id


def _render_overview(
    results: ClassResults,
    members: ShortestMembers,
    student_url: str = "",
    header_links: Sequence[tuple[str, str]] = (),
    notice: str = "",
) -> str:
    students = results.students
    rows = [build_student_row(key, record) for key, record in students.items()]
    items_by_part = analyze_items(results)
    scores = statistics.get_final_scores(results)
    return load_html_template("report.html.jinja").render(
        results=results,
        policy=get_report_policy(),
        script_filenames=_SCRIPT_FILENAMES,
        student_url=student_url,
        header_links=header_links,
        notice=notice,
        links=_StudentLinks(students),
        first_record=next(iter(students.values()), StudentRecord(None, 0, {})),
        has_names=any(record.name not in ("", key) for key, record in students.items()),
        attention_groups=statistics.group_attention_messages(results),
        scores=scores,
        averages={"Median": median(scores), "Mean": fmean(scores)} if scores else {},
        max_score=statistics.get_max_score(results),
        histogram=statistics.compute_histogram(results),
        exercises=statistics.compute_exercise_statistics(results),
        items_by_part=items_by_part,
        notable_items=select_notable_items(items_by_part),
        mistakes=statistics.find_common_mistakes(results),
        groups=find_large_groups(results, members),
        outcome_labels=OUTCOME_LABELS,
        rows=rows,
        abridge_message=statistics.abridge_message,
        decode_code=decode_code,
        format_example=format_example,
        encode_json=_encode_script_json,
    )


def _encode_script_json(value: object) -> Markup:
    """Return JSON with every "<" escaped, so that it cannot close its script element."""
    return Markup(msgspec.json.encode(value).replace(b"<", b"\\u003c").decode())
