"""The marking pages, through Flask's test client."""

import html
import re
from contextlib import ExitStack

import pytest
from flask import Flask
from web.marked_class import (
    MARKUP,
    SETTINGS,
    SOURCES,
    Marker,
    get_path,
    write_course,
    write_results,
)

from grader.course.model import load_course
from grader.results.records import read_results
from grader.reviews.scoring import score_reviews
from grader.reviews.store import ReviewStore
from grader.web.local import LocalResults
from grader.web.marking.blueprint import create_marking_blueprint
from grader.web.security import configure_app

ALL_PATHS = ["/", "/exercises/top", "/exercises/essay", get_path("aquill", "essay")]
ALL_PATHS += map(get_path, SOURCES)


@pytest.fixture(scope="module")
def shared_marker(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("course"))
    return root, Marker(root)


@pytest.fixture
def root(shared_marker):
    """The course, reset. The app is shared, since compiling its templates is slow."""
    root, _ = shared_marker
    for path in root.glob("reviews/*.jsonl"):
        path.unlink()
    return write_course(root)


@pytest.fixture
def marker(shared_marker, root):
    _, marker = shared_marker
    marker.post("/names", hide="false")
    return marker


def read_review(root, key, exercise="top"):
    digests = read_results(root / "results/results.json").students[key].answer_digests
    exercises = load_course(root).exercises.values()
    return score_reviews(exercises, ReviewStore(root).get_review(key, {}), digests)[exercise]


def read_scores(root):
    return {key: [item.score for item in read_review(root, key).items] for key in SOURCES}


def find_value(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


def mark_names(marker, key, points, **fields):
    version = find_value(marker.get_page(get_path(key)), "version")
    fields = {"item": "Names", "out_of": "2", "typed_points": points, "version": version} | fields
    return marker.change(key, "mark", **fields)


def test_every_request_needs_the_token_and_every_change_a_csrf_token(marker):
    stranger = marker.app.test_client()
    for path in (*ALL_PATHS, "/?token=wr%C3%B6ng", f"{get_path('aquill', 'essay')}/0/0"):
        assert stranger.get(path).status_code == 403
    launch_path = f"/?token={marker.tokens.single_use}"
    assert stranger.get(launch_path).status_code == 303
    assert marker.app.test_client().get(launch_path).status_code == 403
    assert stranger.post(get_path("aquill"), data={"action": "comment"}).status_code == 400
    assert stranger.get("/", headers={"Host": "example.org"}).status_code in (400, 403)


def test_text_of_students_and_markers_stays_text(marker):
    marker.change("bthistle", "comment", text=MARKUP, anchor="file-0-line-2")
    for path in ALL_PATHS:
        assert "<img src=x" not in marker.get_page(path)


def test_a_notebook_shows_its_text_and_images_but_none_of_its_html(marker):
    page = marker.get_page(path := get_path("aquill", "essay"))
    assert "<em>skew</em>, $2*p*q$." in page
    assert ">mean &lt;/textarea&gt;" in page
    for forbidden in ("<svg", 'href="javascript', 'src="https'):
        assert forbidden not in page
    svg, gif = (marker.client.get(f"{path}/0/{index}") for index in (0, 1))
    assert svg.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert (gif.mimetype, gif.data[:6]) == ("image/gif", b"GIF89a")
    assert marker.client.get(f"{path}/0/2").status_code == 404


def test_notebook_comments_name_their_cell(marker, root):
    marker.change("aquill", "comment", "essay", text="Why?", anchor="file-0-cell-1")
    anchor = re.findall(r'data-anchor="([^"]+)"', marker.get_page(get_path("aquill", "essay")))[-1]
    marker.change("aquill", "comment", "essay", text="Label it.", anchor=anchor)
    on_cell, on_line = read_review(root, "aquill", "essay").comments
    assert (on_cell.location, on_cell.file) == ("essay.ipynb, cell 1", "")
    assert (on_line.location, on_line.code) == ("essay.ipynb, cell 2, line 2", "plot(x)")


def test_hidden_names_appear_on_no_page(marker):
    assert "Ada Quill" in marker.get_page(get_path("aquill"))
    marker.change("aquill", "comment", text="Fine.", anchor="file-0-line-1")
    marker.post("/names", hide="true")
    for path in ALL_PATHS:
        assert not re.search(r"(?i)quill|\bada|thistle|marrow|wren", marker.get_page(path)), path
    assert ">max</span>" in marker.get_page(get_path("cmarrow"))


@pytest.mark.parametrize("text", ["", "3", "-1", "nan", "two"])
def test_invalid_points_are_refused(marker, root, text):
    response = mark_names(marker, "aquill", text)
    assert (response.status_code, read_scores(root)["aquill"]) == (400, [])
    assert "takes 0 to 2 points" in response.text


def test_a_second_marker_sees_the_first_ones_mark_before_replacing_it(marker, root):
    mark_names(marker, "aquill", "1,5")
    response = mark_names(marker, "aquill", "0", version="")
    assert (response.status_code, read_scores(root)["aquill"]) == (409, [1.5])
    assert "kim gave 1.5 of 2" in response.text
    mark_names(marker, "aquill", "0", version=find_value(response.text, "version"))
    assert read_scores(root)["aquill"] == [0]


def test_a_page_from_before_a_regrade_or_a_rubric_change_saves_nothing(marker, root):
    assert mark_names(marker, "aquill", "1", digest="old").status_code == 409
    assert mark_names(marker, "aquill", "1", out_of="4").status_code == 409
    assert mark_names(marker, "aquill", "1", item="Old").status_code == 409
    assert not [*root.glob("reviews/*.jsonl")]


def test_a_group_mark_can_be_corrected_and_spares_individual_marks(marker, root):
    mark_names(marker, "dwren", "2")
    assert "Left unchanged: 1 answer" in mark_names(marker, "bthistle", "0", scope="group").text
    mark_names(marker, "bthistle", "1", scope="group")
    assert read_scores(root) == {"aquill": [], "bthistle": [1], "cmarrow": [1], "dwren": [2]}


def test_a_group_comment_finds_its_line_and_can_be_changed_everywhere(marker, root):
    page = marker.change(
        "bthistle", "comment", text="9?", anchor="file-0-line-2", scope="group"
    ).text
    comment_id = find_value(page, "comment_id")
    marker.change("bthistle", "edit", text="Why 9?", comment_id=comment_id, scope="class")
    comments = [[(c.text, c.line) for c in read_review(root, key).comments] for key in SOURCES]
    assert comments == [[], [("Why 9?", 2)], [("Why 9?", 5)], [("Why 9?", 0)]]
    assert marker.change("bthistle", "edit", text="", comment_id=comment_id).status_code == 409


def test_a_changed_answer_is_flagged_until_its_review_is_confirmed(marker, root):
    mark_names(marker, "aquill", "1")
    marker.change("aquill", "mark", item="Method", level="Direct")
    marker.change("aquill", "comment", text="Good.", anchor="file-0-line-3")
    write_results(root, aquill="\n" + SOURCES["aquill"])
    assert "1 changed since review" in marker.get_page("/")
    assert read_review(root, "aquill").score is None
    marker.change("aquill", "confirm")
    review = read_review(root, "aquill")
    assert (review.status, review.score, review.comments[0].line) == ("marked", 3, 4)


def test_the_marks_of_a_renamed_item_and_level_can_be_moved(marker, root):
    mark_names(marker, "aquill", "1")
    marker.change("aquill", "mark", item="Method", level="Direct")
    settings = SETTINGS.replace("Names: 2", "Naming: 4").replace("Direct", "Neat")
    (root / "solutions/top/exercise.yaml").write_text(settings)
    marker.change("aquill", "comment", text="Saving keeps unused marks.")
    assert read_review(root, "aquill").score is None
    page = marker.get_page("/exercises/top")
    moves = re.findall(r'<option value="([^"]+)">Move to (?:Naming|Method: Neat)<', page)
    assert "Moved 2 marks" in marker.post("/exercises/top", move=[*map(html.unescape, moves)]).text
    assert read_review(root, "aquill").score == 4
    assert "Unused marks" not in marker.get_page("/exercises/top")


def test_a_conflict_marker_and_a_broken_rubric_are_explained(marker, root):
    mark_names(marker, "aquill", "1")
    [path] = root.glob("reviews/*.jsonl")
    path.write_text(f"<<<<<<< HEAD\n{path.read_text()}")
    assert "line 1: has a Git conflict marker" in marker.get_page("/")
    assert mark_names(marker, "aquill", "2").status_code == 409
    (root / "solutions/top/exercise.yaml").write_text("rubric: [Names]")
    assert "needs a title and points" in marker.client.get("/").text


def test_the_blueprint_works_under_a_prefix_with_a_variable(root):
    app, assignments = Flask(__name__), []
    configure_app(app, "secret")
    with ExitStack() as resources:
        source = LocalResults(root, root / "results", "kim").load_source(resources)
        blueprint = create_marking_blueprint(lambda week: assignments.append(week) or source)
        app.register_blueprint(blueprint, url_prefix="/staff/<week>/marking")
        urls = re.findall(
            r'(?:href|src|action)="(/[^"]*)', app.test_client().get("/staff/w1/marking/").text
        )
    assert assignments == ["w1"]
    assert urls and all(url.startswith("/staff/w1/marking/") for url in urls)
