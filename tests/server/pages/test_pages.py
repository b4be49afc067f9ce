"""What students and staff do on the pages, with real grading."""

import io
import re
import shutil
import threading
import time
import zipfile

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from server.pages.page_support import MARKUP, Visitor, read_text
from server.quiz_support import EXAM_SETTINGS
from server.support import CORRECT, WRONG, Classroom, write_class, zip_files
from werkzeug.serving import make_server

from grader.class_api.routes import format_sign_in_link
from grader.server.background_job import BackgroundJob
from grader.server.pages.download_jobs import DownloadJobs
from grader.server.service import ClassService
from grader.web.marking.answers import create_alias

SETTINGS = """
    title: Lists
    timezone: Europe/London
    slip_days: 2
    assignments:
      lab: {exercises: [total, essay], due: 2999-07-01 17:00, max_attempts: 3}
"""
ESSAY_FILES = {
    "exercises/essay.py": "# Your answer here.\n",
    "solutions/essay/exercise.yaml": "rubric:\n  - Argument: 4\n",
}
BROWSER_PATH = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER_PATH = shutil.which("chromedriver")
LAB = "/staff/assignments/lab"
GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,lab (55)\n    Points Possible,,,,,14\n"
    '"Example, Ada",101,ada,ada,A,\n"Sample, Bo",102,bo,bo,A,\n"Invented, Cy",103,cy,cy,A,\n'
)


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    options = write_class(tmp_path_factory.mktemp("class"), SETTINGS, ESSAY_FILES)
    options.roster_path.write_text(f"{options.roster_path.read_text()}di,Di {MARKUP}\n")
    with ClassService(options) as service:
        service.start_grading()
        yield Classroom(service)


def test_a_submission_is_marked_published_and_regraded(classroom):
    service = classroom.service
    student, assistant, teacher = (Visitor(classroom, x) for x in ("di", "assistant", "teacher"))
    assert "No answer yet to: essay." in read_text(student.upload_files({"total.py": WRONG}))
    response = student.upload_files({"essay.py": f"answer = {MARKUP!r}\n"})
    assert "Received: essay.py. Kept from your earlier attempt: total.py." in read_text(response)
    attempt_path = response.request.path
    service.wait_until_idle()
    assert "1 of 1 public check passed" in student.get_text(attempt_path)
    for path in ("/", "/assignments/lab", attempt_path):
        assert not re.search(r"\d / \d|test_hidden", student.get_text(path))
    assert student.client.get("/assignments/lab/feedback").status_code == 403

    record = service.class_results.get_current("lab", 200).results.students["di"]
    assert "Tests: 5 / 10" in assistant.get_text(attempt_path)
    assert MARKUP in assistant.get_text(f"{LAB}/student?student=di")
    read_text(assistant.client.get(f"{LAB}/report"))
    mark = {"action": "mark", "item": "Argument", "points": "3", "out_of": "4"}
    answer_path = f"{LAB}/marking/exercises/essay/{create_alias('di')}"
    read_text(assistant.post(answer_path, digest=record.answer_digests["essay"], **mark))
    assert "marks published" in read_text(teacher.post(f"{LAB}/settings", is_published="true"))
    assert "Mark 8 / 14" in student.get_text("/")
    assert "test_hidden_triple" in student.get_text("/assignments/lab/feedback")

    reason = f"{MARKUP}\r\nis right"
    page = read_text(student.post("/assignments/lab/regrades", exercise="total", reason=reason))
    assert f"{MARKUP} is right" in page
    assert "Mark now: 5 / 10" in assistant.get_text("/staff/regrades")
    refusal = assistant.post("/staff/regrades/1", answer="Yes.", score="11")
    assert "above the maximum" in read_text(refusal, 400)
    assert "0 requests" in read_text(
        assistant.post("/staff/regrades/1", answer=MARKUP, score="7,5")
    )
    page = student.get_text("/assignments/lab")
    assert "Mark 10.5 / 14" in page and page.count(MARKUP) == 2
    log = teacher.get_text("/staff/log")
    assert re.search(r"answer regrade.*set override.*publish.*assistant review.*Argument: 3", log)


def test_a_download_is_graded_with_the_servers_adjustments(classroom):
    teacher = Visitor(classroom, "teacher")
    adjustments, principal = classroom.service.adjustments, classroom.get_principal("teacher")
    adjustments.set_override(principal, "lab", "di", "total", "")  # The gradebook lacks Di.
    adjustments.set_override(principal, "lab", "bo", "essay", "2")
    content = zip_files({"exampleada_101_1_total.py": CORRECT, "samplebo_102_2_total.py": WRONG})
    job = teacher.post(
        "/staff/downloads",
        assignment="lab",
        filename=f"{MARKUP}.zip",
        size=len(content),
        gradebook=(io.BytesIO(GRADEBOOK.encode()), "Grades.csv"),
    ).json

    def send_chunk(start, end):
        url, headers = f"{job['chunk_url']}?offset={start}", {"X-CSRFToken": teacher.csrf_token}
        return teacher.client.put(url, data=content[start:end], headers=headers).status_code

    assert [send_chunk(0, 50), send_chunk(60, 70), send_chunk(0, 50)] == [200, 400, 200]
    assert "incomplete" in read_text(teacher.post(job["start_url"]), 400)
    assert send_chunk(50, None) == 200
    path = teacher.post(job["start_url"]).request.path
    restarted_jobs = DownloadJobs(classroom.options.data_directory / "downloads")
    assert restarted_jobs.list_jobs()[0].status == "interrupted"
    deadline = time.monotonic() + 200
    while "data-pending" in teacher.client.get(path).text and time.monotonic() < deadline:
        time.sleep(0.1)
    assert "Wrote 2 marks" in teacher.get_text(path)
    with teacher.client.get(f"{path}/outputs/lms-import.csv") as response:
        assert [line.split(",")[-1] for line in response.text.splitlines()[-2:]] == [
            "10.00",
            "7.00",
        ]
    with zipfile.ZipFile(
        io.BytesIO(teacher.client.get(f"{path}/outputs/results.zip").data)
    ) as file:
        assert {"grades.csv", "report.html", "feedback/101.md"} <= {*file.namelist()}

    adjustments.set_override(principal, "lab", "bo", "essay", "3")
    assert "out of date" in read_text(teacher.client.get(f"{path}/outputs/grades.csv"), 404)
    assert "were deleted" in read_text(teacher.post(f"{path}/delete"))
    assert restarted_jobs.list_jobs() == []


@pytest.fixture
def browser(classroom):
    if not (BROWSER_PATH and DRIVER_PATH):
        pytest.skip("needs chromium and chromedriver")
    server = make_server("127.0.0.1", 0, classroom.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER_PATH
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER_PATH)) as browser:
        metrics = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        browser.base_url = f"http://127.0.0.1:{server.port}"
        yield browser
    server.shutdown()


def test_a_link_signs_in_and_a_dropped_file_gets_its_result(classroom, browser, tmp_path, caplog):
    def wait_for_text(text):
        script = "return document.body?.innerText ?? ''"
        WebDriverWait(browser, 100, 0.05).until(lambda _: text in browser.execute_script(script))
        assert browser.execute_script("return document.documentElement.scrollWidth") == 390

    def submit_by_drop(name, content):
        (tmp_path / name).write_text(content)
        data = {"items": [], "files": [str(tmp_path / name)], "dragOperationsMask": 1}
        for event_type in ("dragEnter", "dragOver", "drop"):
            event = {"type": event_type, "x": 20, "y": 150, "data": data}
            browser.execute_cdp_cmd("Input.dispatchDragEvent", event)
        wait_for_text(f"{name} Remove")
        browser.find_element("css selector", "#attempt-upload .primary").click()

    caplog.set_level("INFO", "werkzeug")
    token = classroom.tokens["cy"]
    browser.get(format_sign_in_link(browser.base_url, token))
    wait_for_text("Cy Invented")
    browser.get(format_sign_in_link(browser.base_url, classroom.tokens["ada"]))
    wait_for_text("You are signed in as Cy Invented")
    history = browser.execute_cdp_cmd("Page.getNavigationHistory", {})["entries"]
    assert not any("token" in entry["url"] for entry in history)
    assert "GET /login" in caplog.text and token not in caplog.text

    browser.get(f"{browser.base_url}/assignments/lab")
    submit_by_drop("notes.pdf", "Text")
    wait_for_text("Nothing was submitted")
    queue = classroom.service._grading.queue
    with pytest.MonkeyPatch.context() as patch:  # The result must come after the receipt.
        patch.setattr(queue, "add", lambda *_: None)
        submit_by_drop("total.py", CORRECT)
        wait_for_text("is being graded")
    wait_for_text("1 of 1 public check passed")
    wait_for_text("Received: total.py.")


def test_the_staff_see_an_upload_before_it_is_graded(open_classroom, monkeypatch):
    monkeypatch.setattr(BackgroundJob, "update", lambda job, *_: job.state)
    classroom = open_classroom(SETTINGS, ESSAY_FILES)
    Visitor(classroom, "ada").upload_files({"total.py": CORRECT})
    page = Visitor(classroom, "teacher").get_text("/staff/assignments/lab")
    assert "Submitted 1 of 3 Of those, without a mark 1" in page


def test_only_an_upload_with_new_answers_uses_an_attempt(open_classroom):
    student = Visitor(open_classroom(SETTINGS, ESSAY_FILES), "ada")
    assert "Nothing was submitted" in read_text(student.upload_files({f"{MARKUP}.pdf": "x"}), 400)
    assert "is being graded" in read_text(student.upload_files({"C:\\work\\total.py": CORRECT}))
    assert "no attempt was used" in read_text(student.upload_files({"total.py": CORRECT}))
    page = student.get_text("/")
    assert "2 slip days left" in page and "Mon 1 Jul 2999, 17:00 BST Attempts 1 of 3 used" in page
    for number in range(2):
        response = student.upload_files({"essay.py": f"answer = {number}\n"})
    with student.client.get(f"{response.request.path}/files.zip") as download:
        assert zipfile.ZipFile(io.BytesIO(download.data)).read("total.py") == CORRECT.encode()
    assert "none left" in read_text(student.upload_files({"total.py": WRONG}), 409)
    assert "used all your attempts" in student.get_text("/assignments/lab")


def test_extensions_and_quiz_attempts(open_classroom, monkeypatch):
    monkeypatch.setattr("grader.server.class_results.run_class_grading", lambda _: None)
    settings = f"{EXAM_SETTINGS}    due: 2999-07-01 17:00\n"
    quiz = """
        secret: true
        time_limit: 30m
        closes: 2999-07-05 9:00
        questions: [{id: word, question: Name the password., answer: swordfish}]
    """
    classroom = open_classroom(settings, {"quizzes/exam.yaml": quiz})
    student, teacher = Visitor(classroom, "ada"), Visitor(classroom, "teacher")

    def extend(target, text, name="ada  EXAMPLE"):
        return teacher.post(f"{LAB}/extension", student=name, target=target, extension=text)

    assert "no student 'nobody'" in read_text(extend("extension:", "1 day", "nobody"), 404)
    assert "Nothing was changed" in read_text(extend("extension:", "2"), 400)
    assert "Extension: 2 days" in read_text(extend("extension:", "2 days"))
    assert "Extension of exam: 1 day" in read_text(extend("extension:exam", "1 day"))
    assert "Extra time in exam: 50%" in read_text(extend("extra_time:exam", "50%"))
    page = student.get_text("/assignments/lab")
    assert "Wed 3 Jul 2999, 17:00 BST extended" in page
    assert "Closes Sat 6 Jul 2999, 09:15 BST. Time limit: 45 min." in page
    extend("extra_time:exam", "")
    assert "09:00 BST. Time limit: 30 min." in student.get_text("/assignments/lab")

    state = classroom.send_request("ada", "POST", "/api/quizzes/exam/attempts").json
    page = teacher.get_text(f"{LAB}/quizzes/exam")
    assert re.search(r"Ada Example.* 0 of \d in progress 0 / .*Bo Sample \(bo\) Not started", page)
    answer = {"attempt_number": 1, "question_digest": state["question_digest"], "text": MARKUP}
    classroom.send_request("ada", "POST", "/api/quizzes/exam/answers", json=answer)
    assert f"1 of 1 answered Question Answer Saved word {MARKUP}" in teacher.get_text(
        f"{LAB}/student?student=ada"
    )

    teacher.post(f"{LAB}/settings", is_published="true")
    assert "Choose files" in student.get_text("/assignments/lab")
    extend("extension:", "2020-01-01")
    assert "submissions are closed" in student.get_text("/assignments/lab")
    teacher.post(f"{LAB}/settings", access="hidden")
    assert "No assignment is open" in student.get_text("/")
    assert student.upload_files({"total.py": CORRECT}).status_code == 404
