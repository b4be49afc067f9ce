"""Browser tests of report.html, run in Chromium."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from reporting.sample_class import (
    FAILING_LINE,
    FILES,
    KNN_SOURCE,
    MARKUP,
    create_record,
    create_results,
    create_students,
    write_report,
)
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from grader.reporting.report_page import get_report_policy, render_live_report, render_student_view

BROWSER_PATH = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER_PATH = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(
    not (BROWSER_PATH and DRIVER_PATH), reason="needs chromium and chromedriver"
)
LUCJA = "l/w&q=1 #é"
STUDENT_COUNT = 124


@pytest.fixture(scope="module")
def report_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    return write_report(path, create_results(create_students(), filler_count=110))


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER_PATH
    for argument in ("--headless", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER_PATH)) as browser:
        yield browser


@pytest.fixture
def page(browser, report_path, request):
    set_viewport(browser, 1280)
    browser.get(f"{report_path.as_uri()}?{request.node.name}")  # a new document for each test
    yield browser
    assert browser.get_log("browser") == []


def set_viewport(page, width):
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def get_texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText.trim())"
    return page.execute_script(script, selector)


def get_keys(page):
    return get_texts(page, "#class tbody th")


def get_box(page, selector):
    script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
    return page.execute_script(script, selector)


def click(page, selector):
    page.find_element("css selector", selector).click()


def set_control(page, element_id, value):
    page.execute_script(
        "const control = document.getElementById(arguments[0]); control.value = arguments[1];"
        "for (const type of ['input', 'change']) control.dispatchEvent(new Event(type))",
        element_id,
        value,
    )


def press_keys(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def wait_until_visible(page, element_id):
    script = "return document.getElementById(arguments[0]).checkVisibility()"
    WebDriverWait(page, 30, 0.02).until(lambda _: page.execute_script(script, element_id))


def open_student(page, query):
    set_control(page, "search", query)
    click(page, "#class tbody a")
    wait_until_visible(page, "student")


def test_overview_shows_attention_first_and_users_text_as_text(page):
    assert get_texts(page, "h2")[0] == "Needs attention"
    assert "Stu Bell (stubs)" in get_texts(page, ".attention-group a")
    assert get_texts(page, ".statistics dd") == ["20", "19.51", "0", "23", "24"]
    assert get_texts(page, ".mistake :is(h3, code, a)") == [
        "knn: tie to the smallest label",
        "2 students",
        "max",
        f"Zoë {MARKUP} (zoe)",
        "Pat Slater (slater)",
    ]
    assert get_texts(page, "img") == []
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def test_charts_and_failed_tests_lead_to_their_students(page):
    for selector, expected in [
        ("#outcomes rect.forbidden", ["forbidden"]),
        ("#outcomes rect.failed", ["zoe", "slater"]),
        (".histogram rect", ["stubs"]),
        (".items a", ["zoe", "slater"]),
    ]:
        page.execute_script(
            "document.querySelector(arguments[0])"
            ".dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}))",
            selector,
        )
        assert get_keys(page) == expected
        assert 0 < get_box(page, "#class tbody")["top"] < 800
    assert get_texts(page, "#count") == [f"2 of {STUDENT_COUNT} students (knn: failed test_tie)."]


def test_search_matches_words_within_one_field(page):
    expected = {
        "late": ["tardy"],
        "not marked": ["ambiguous", "unmarked"],
        "knn: tie to the smallest label": ["zoe", "slater"],
        "excused": [LUCJA],
        "Fennel, Esmé": ["efennel"],
        "lucja": [LUCJA],
        "ŁUCJA w": [LUCJA],
        "mark": ["latesha"],
        "slater tie": [],
        "0419": ["latesha"],
    }
    actual = {}
    for query in expected:
        set_control(page, "search", query)
        actual[query] = get_keys(page)
    assert actual == expected


def test_status_filter_combines_with_search(page):
    set_control(page, "status", "override")
    assert get_keys(page) == ["efennel"]
    set_control(page, "status", "not marked")
    set_control(page, "search", "amy")
    assert get_keys(page) == ["ambiguous"]


def test_cells_name_what_is_not_a_score(page):
    cells = dict(zip(get_keys(page), get_texts(page, "#class td:nth-child(4)"), strict=True))
    keys = (LUCJA, "partial", "efennel", "unloadable", "stubs", "ambiguous")
    assert [cells[key] for key in keys] == ["excused", "missing", "8*", "0", "stub", "no mark"]
    assert get_texts(page, "#override-key:not([hidden])") == ["*\xa0marks an override."]


def test_enter_opens_the_first_match_and_escape_returns(page):
    press_keys(page, "/", "zoe", Keys.ENTER)
    wait_until_visible(page, "student")
    assert page.switch_to.active_element.text == f"Zoë {MARKUP} (zoe)"
    assert get_texts(page, "#student .comment") == [f"Teacher's comment: {MARKUP}"]
    assert get_texts(page, "img") == []
    press_keys(page, Keys.ESCAPE)
    wait_until_visible(page, "overview")
    assert get_keys(page) == ["zoe"]


def test_code_is_beside_its_failed_tests_which_link_to_marked_lines(page):
    open_student(page, "zoe")
    tests, code = get_box(page, ".failed .failures"), get_box(page, "#student .failed .code")
    assert tests["right"] < code["left"]
    assert code["top"] < tests["top"] < code["bottom"]
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    assert page.execute_script(script, "#student .failed .code li") == KNN_SOURCE.splitlines()
    assert get_texts(page, "#student .failed .code .s") == ['"""Predict.', 'It is not hard."""']
    assert get_texts(page, ".code .marked") == ["def predict(points):", "return points[9]"]
    assert not any("`" in text for text in get_texts(page, ".result"))
    click(page, ".failures .line-link")
    assert 0 < get_box(page, f"#student .failed .code li:nth-child({FAILING_LINE})")["top"] < 780
    assert 0 < get_box(page, ".failed .failures")["top"] < 780
    assert "student=zoe" in page.current_url


def test_ambiguous_submission_shows_both_files(page):
    open_student(page, "amy")
    assert get_texts(page, ".candidates :is(summary, li)") == [
        "a/knn.py",
        "a = 1",
        "b/knn.py",
        "b = 1",
    ]


def test_reload_after_a_regrade_shows_the_same_student(browser, tmp_path):
    path = write_report(tmp_path / "report.html", create_results(create_students()))
    browser.get(path.as_uri())
    open_student(browser, "lucja")
    write_report(path, create_results({"aaa": create_record()} | create_students()))
    browser.refresh()
    wait_until_visible(browser, "student")
    assert get_texts(browser, "#student h1") == [f"Łucja Wren ({LUCJA})"]
    write_report(path, create_results({"aaa": create_record()}))
    browser.refresh()
    wait_until_visible(browser, "student")
    assert get_texts(browser, "#student .notice") == [f"This report has no student “{LUCJA}”."]


def test_reload_and_back_keep_the_search_and_the_position(page):
    def get_state():
        search = page.find_element("id", "search").get_property("value")
        return search, get_keys(page), get_box(page, "#class tbody tr:nth-child(70)")["top"]

    set_control(page, "search", "kim")
    click(page, "[data-column=name] button")
    click(page, "[data-column=name] button")
    page.execute_script("document.querySelector('#class tr:nth-child(70) a').focus()")
    expected = get_state()
    assert expected[1][69] == "s040"
    assert 0 < expected[2] < 800
    page.refresh()
    assert get_state() == expected
    press_keys(page, Keys.ENTER)
    wait_until_visible(page, "student")
    page.refresh()
    wait_until_visible(page, "student")
    assert get_texts(page, "#student h1") == ["Kim 40 (s040)"]
    page.back()
    wait_until_visible(page, "overview")
    assert get_state() == expected


def test_missing_scores_sort_last_in_both_directions(page):
    click(page, "[data-column=final] button")
    assert get_keys(page)[0] == "stubs"
    click(page, "[data-column=final] button")
    assert get_keys(page)[0] == "reviewed"
    click(page, "#more")
    page.refresh()
    assert get_keys(page)[-4:] == ["stubs", "ambiguous", "absent", "unmarked"]


@pytest.mark.parametrize("width", [1280, 390])
def test_headings_stay_in_view_and_nothing_overflows(page, width):
    overflow_script = (
        "const root = document.documentElement; return root.scrollWidth - root.clientWidth"
    )
    set_viewport(page, width)
    page.execute_script(
        "for (const details of document.querySelectorAll('details')) details.open = true;"
        "document.querySelector('#class tbody tr:nth-child(80)').scrollIntoView();"
        "scrollTo(0, document.body.scrollHeight)"
    )
    assert 0 <= get_box(page, "#class thead th")["top"] < 400
    assert page.execute_script(overflow_script) == 0
    open_student(page, "zoe")
    assert page.execute_script(overflow_script) == 0
    heights = [get_box(page, f"#student .failed li:nth-child({n})")["height"] for n in (4, 76, 77)]
    assert len(set(heights)) == 1  # Neither an empty line nor a long one changes the layout.


def test_printing_shows_every_row(page):
    assert len(get_keys(page)) == 100
    count_rows_script = "printedRowCount = document.querySelectorAll('#class tbody tr').length"
    page.execute_script(f"addEventListener('beforeprint', () => {{ window.{count_rows_script} }})")
    page.print_page()
    assert page.execute_script("return window.printedRowCount") == STUDENT_COUNT
    assert len(get_keys(page)) == 100


def test_live_report_works_under_its_policy_without_unsafe_inline(browser):
    results = create_results(create_students())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if keys := parse_qs(urlsplit(self.path).query).get("key"):
                body = render_student_view(keys[0], results.students[keys[0]], FILES)
            else:
                body = render_live_report(results, lambda _: FILES, "/student")
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", get_report_policy())
            self.end_headers()
            self.wfile.write(body.encode())

    assert "unsafe" not in get_report_policy()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            browser.get(f"http://127.0.0.1:{server.server_port}/")
            assert get_texts(browser, ".behavior-group h3") == [
                "knn: 2 students (group 3fa9c1d207)"
            ]
            open_student(browser, "lucja")
            assert get_texts(browser, "#student h1") == [f"Łucja Wren ({LUCJA})"]
            assert browser.get_log("browser") == []
        finally:
            server.shutdown()
