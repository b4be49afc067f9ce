"""The HTML feedback page: marked lines, escaping, and what it hides before publication."""

import re
from html import unescape

import pytest
from msgspec.structs import replace
from reporting.sample_class import FAILED, FILES, MARKUP, REVIEW, create_record, create_results

from grader.reporting.html_feedback import render_feedback_page
from grader.reporting.markup import format_code, format_text
from grader.reporting.report_page import render_live_report, render_student_view
from grader.results.models import Example, ExerciseResult
from grader.results.reviews import ExerciseReview
from grader.util.notebooks.source_map import HEADER, format_cell

NOTEBOOK = (
    HEADER
    + "".join(
        format_cell(f"my lab.ipynb, cell {n}", 1, f"first{n} = 1\nsecond{n} = 2") for n in (2, 12)
    ).encode()
)


def render_page(record, files=FILES, **options):
    return render_feedback_page("Course", "ada", record, files, **options).partition("<body")[2]


def strip_tags(html):
    return unescape(re.sub("<[^>]*>", "", html))


@pytest.mark.parametrize(
    ("fields", "source", "expected"),
    [
        ({"problem": "knn.py, line 2: SyntaxError"}, b"a\nb\n", "b"),
        ({"problem": "knn.py, line 3: SyntaxError"}, b"a\nb(\n", "b("),
        ({"problem": "Line 2 defines b: rename that to c."}, b"a\r\nb\r\n", "b"),
        ({"problem": "Its def, on line 3, is indented."}, b"\xff\x0c\n\rb\n", "b"),
        ({"notes": ["It raised at helper.py, line 1."]}, b"a\n", "helper"),
        ({"example": Example("f()", "raised E at knn.py, line 1", "1")}, b"a\nb\n", "a"),
        ({"problem": "Look at my lab.ipynb, cell 12, line 2."}, NOTEBOOK, "second12 = 2"),
        (
            {"problem": "a.ipynb, cell 2, line 1"},
            HEADER + b"#line x a.ipynb, cell 2\n#line 1 a.ipynb, cell 2\nb\n",
            "b",
        ),
    ],
)
def test_named_line_is_marked_and_linked(fields, source, expected):
    record = create_record(knn=ExerciseResult("error", 0, 10, **fields))
    page = render_page(record, {"knn.py": source, "helper.py": b"helper\n"})
    (anchor,) = re.findall('class="line-link" href="#([^"]+)"', page)
    (line,) = re.findall('<li class="marked">(.*?)(?:<li|</ol)', page)
    assert f'id="{anchor}"' in line
    assert strip_tags(line) == expected


@pytest.mark.parametrize("is_highlighted", [True, False])
def test_listing_has_one_item_for_each_line(is_highlighted):
    source = f'\n\ntext = """\n{MARKUP} &amp;\n"""\t# \u2028\n\n'
    html = str(format_code(source.encode(), is_highlighted=is_highlighted))
    assert [*map(strip_tags, html.split("<li>")[1:])] == source.split("\n")[:-1]


def test_listing_of_text_accepts_any_line_ending():
    assert "<li>a<li>b<li>c<" in format_code("a\r\nb\rc\r\n", is_highlighted=False)


def test_backticks_become_code_and_the_rest_is_escaped():
    assert format_text("Use `a < b`, <b>\x1b") == "Use <code>a &lt; b</code>, &lt;b&gt;\\x1b"


def test_page_has_no_markup_of_users_and_nothing_for_the_teacher_only():
    review = replace(REVIEW, problem="SECRET")
    result = replace(FAILED, grader_problem="SECRET")
    record = create_record(MARKUP, knn=result, comments=[MARKUP], reviews={"gini": review})
    page, view = render_page(record), render_student_view("ada", record, FILES)
    assert ("SECRET" in page, "SECRET" in view) == (False, True)
    assert not re.search("<img|</?script|<!--", page + view)


def test_unscored_page_is_the_same_whatever_the_hidden_tests_and_the_marker_decided():
    failed = replace(FAILED, notes=["Your code raised IndexError in 1 test."])
    passed = replace(failed, status="passed", score=10, tests=[], notes=[])
    marked = create_record(knn=failed, comments=["Good."], reviews={"gini": REVIEW})
    page = render_page(marked, show_scores=False)
    assert page == render_page(create_record(knn=passed), show_scores=False)
    assert "gave 1, expected 0." in page


def test_line_comment_is_beside_its_line_or_else_quotes_it():
    record = create_record(reviews={"gini": REVIEW})
    (line,) = re.findall("<li>((?:(?!<li>).)*</aside>)", render_page(record))
    assert strip_tags(line) == f"    return 0Why 0? {MARKUP}"
    assert render_page(record).count("Why") == 1
    assert f"gini.py, line 2 return 0Why 0? {MARKUP}" in strip_tags(render_page(record, {}))


def test_rubric_items_and_missing_marks_are_shown():
    reviews = {"gini": REVIEW, "knn": ExerciseReview("stale", None, 4)}
    text = strip_tags(render_page(create_record(reviews=reviews, score=None)))
    assert "Clear namesMostly: One is vague.3 / 4" in text
    assert "knn awaits marking again no mark" in text


def test_live_report_of_an_empty_class_has_the_servers_links_and_notice():
    links = [("Home", "/staff?a&b")]
    page = render_live_report(create_results({}), dict, "/student", links=links, notice="<Wait>")
    for expected in ("Nobody has a mark yet.", '<a href="/staff?a&amp;b">Home', "&lt;Wait&gt;"):
        assert expected in page
