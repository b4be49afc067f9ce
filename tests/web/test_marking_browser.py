"""The marking pages in Chromium: the keyboard, drafts, untrusted outputs and a phone's width."""

import shutil
import threading

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from web.marked_class import SOURCES, Marker, get_path, write_course
from werkzeug.serving import make_server

from grader.reviews.store import ReviewStore

BROWSER_PATH = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER_PATH = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(
    not (BROWSER_PATH and DRIVER_PATH), reason="needs chromium and chromedriver"
)


class Browser:
    def __init__(self, driver, url, root):
        self.driver, self.url, self.root = driver, url, root

    def open_page(self, path):
        self.driver.get(self.url + path)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def press_keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        is_idle = "document.body.ariaBusy !== 'true'"
        WebDriverWait(self.driver, 30, 0.02).until(lambda _: self.evaluate(is_idle))

    def read_entries(self, key):
        return ReviewStore(self.root).get_review(key, {}).entries


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("course"))
    marker = Marker(root)
    server = make_server("127.0.0.1", 0, marker.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER_PATH
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER_PATH)) as driver:
        browser = Browser(driver, f"http://127.0.0.1:{server.port}", root)
        browser.open_page(f"/?token={marker.tokens.reusable}")
        yield browser
    server.shutdown()


def test_the_keyboard_marks_one_item_across_the_class_and_reuses_a_comment(browser):
    browser.open_page(f"{get_path('aquill')}?item=Method")
    browser.press_keys("1")
    assert get_path("bthistle") in browser.driver.current_url
    browser.press_keys("l", Keys.ENTER, "Why 9?", Keys.TAB, Keys.ENTER)
    browser.press_keys("n")
    browser.press_keys("c", "why", Keys.DOWN, Keys.ENTER)
    browser.press_keys("g", "2")
    entries = {key: browser.read_entries(key) for key in SOURCES}
    levels = [entry.level for key in SOURCES for entry in entries[key] if entry.item]
    assert levels == ["Direct", "Unclear", "Unclear", "Unclear"]
    comments = [(key, e.comment, e.line) for key in SOURCES for e in entries[key] if e.comment]
    assert comments == [("bthistle", "Why 9?", 2), ("cmarrow", "Why 9?", 0)]

    # A draft survives a mark, and a visit to another answer.
    browser.press_keys("c", "Draft", Keys.ESCAPE, "x")
    get_draft = "document.querySelector('textarea').value"
    assert browser.evaluate(get_draft) == "Draft"
    browser.press_keys("p")
    assert browser.evaluate(get_draft) == ""
    browser.press_keys("n")
    assert browser.evaluate(get_draft) == "Draft"
    browser.evaluate("document.querySelector('[data-cancel]').click()")


def test_pages_fit_a_phone_and_run_nothing_from_an_answer(browser):
    metrics = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    for path in ("/", "/exercises/top", get_path("bthistle"), get_path("aquill", "essay")):
        browser.open_page(path)
        assert browser.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert browser.driver.title != "1"
    assert browser.evaluate("[...document.images].map(image => image.naturalWidth)") == [9, 1]
    assert browser.driver.get_log("browser") == []
