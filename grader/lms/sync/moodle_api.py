"""Moodle's web service protocol, and the structure of the responses that the client reads."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import requests
from msgspec import Struct

from grader.lms.sync.client import LmsError, LmsUnavailableError, RemoteFile
from grader.lms.sync.transport import SiteSession, get_file_content

_Model = TypeVar("_Model")
# By the code of each error that ends the command.
_REPAIRS = {
    "invalidtoken": "Check the token, and that it has not expired.",
    "accessexception": "Ask the administrator to enable web services, and to allow your token's "
    "service this function, file downloads and file uploads.",
    "sitemaintenance": "Try again later.",
    "userisfilteredout": "Moodle gives due dates only for the students that your filters show. On "
    "the assignment's Submissions page, choose Clear all.",
}


class File(Struct):
    filename: str
    filepath: str = "/"
    filesize: int = 0
    fileurl: str = ""
    timemodified: int = 0


class FileArea(Struct):
    files: list[File] = []


class EditorField(Struct):
    text: str = ""


class Plugin(Struct):
    type: str
    fileareas: list[FileArea] = []
    editorfields: list[EditorField] = []


class PluginSetting(Struct):
    subtype: str
    plugin: str


class Assignment(Struct):
    id: int
    cmid: int
    course: int
    name: str
    grade: float  # the maximum; 0 for no grade, or the negated ID of a scale
    duedate: int = 0
    gradepenalty: int = 0
    teamsubmission: int = 0
    preventsubmissionnotingroup: int = 0
    attemptreopenmethod: str = "manual"
    maxattempts: int = 1
    markingworkflow: int = 0
    blindmarking: int = 0
    revealidentities: int = 0
    configs: list[PluginSetting] = []  # only of the enabled plugins


class GradingArea(Struct):
    method: str | None = None  # such as "rubric"; empty for simple direct grading


class CourseModule(Struct):
    advancedgrading: list[GradingArea] = []  # only for a user who may edit the assignment


class CourseModuleResponse(Struct):
    cm: CourseModule


class Course(Struct):
    assignments: list[Assignment] = []


class CourseList(Struct):
    courses: list[Course]


class User(Struct):
    id: int
    fullname: str = ""
    idnumber: str | None = None
    username: str | None = None
    email: str | None = None
    groupid: int = 0  # in a group assignment; 0 is the default group
    groupname: str = ""


class UserDates(Struct):
    duedate: int = 0  # after overrides, but not extensions


class Submission(Struct):
    userid: int  # 0 for a group's
    status: str
    timemodified: int
    attemptnumber: int = 0
    groupid: int = 0
    plugins: list[Plugin] = []


class UserFlags(Struct):
    userid: int
    extensionduedate: int = 0
    workflowstate: str | None = None


class Grade(Struct):
    userid: int
    grade: str | None = None  # negative or empty if there is none
    grader: int = 0  # -1 if nobody has saved it
    timemodified: int = 0


class AssignmentRecords(Struct):
    """An item of the responses of get_submissions, get_user_flags and get_grades."""

    submissions: list[Submission] = []
    userflags: list[UserFlags] = []
    grades: list[Grade] = []


class ResponseWarning(Struct):
    warningcode: str
    message: str = ""


class AssignmentRecordsList(Struct):
    assignments: list[AssignmentRecords]
    warnings: list[ResponseWarning] = []


class CurrentFeedback(Struct):
    grade: Grade | None = None
    plugins: list[Plugin] = []


class PreviousAttempt(Struct):
    attemptnumber: int
    submission: Submission | None = None
    grade: Grade | None = None
    feedbackplugins: list[Plugin] = []


class LastAttempt(Struct):
    gradingstatus: str = ""  # the workflow state, if the assignment has a marking workflow


class SubmissionStatus(Struct):
    lastattempt: LastAttempt | None = None
    feedback: CurrentFeedback | None = None  # only what the student could see
    previousattempts: list[PreviousAttempt] = []


class GradeItem(Struct):
    cmid: int | None = None
    gradeislocked: bool | None = None
    gradeisoverridden: bool | None = None


class UserGradeItems(Struct):
    gradeitems: list[GradeItem] = []


class GradeReport(Struct):
    usergrades: list[UserGradeItems]


class _DraftFile(Struct):
    itemid: int


class MoodleApi:
    """Raises LmsError for Moodle's errors, which have status 200. No URL contains the token."""

    def __init__(self, site_url: str, token: str, session: SiteSession) -> None:
        self._site_url = site_url
        self._token = token
        self._session = session

    def read(self, function: str, model: type[_Model], **arguments: Any) -> _Model:
        return self._session.convert_json(self._call(function, arguments, True), model)

    def write(self, function: str, **arguments: Any) -> None:
        self._call(function, arguments, False)

    def download_file(self, file: RemoteFile) -> bytes:
        if not self._session.is_on_site(file.url):
            raise LmsError(f"{file.path} is on another site, which was not sent your token.")
        response = self._session.request(
            "POST", file.url, data={"token": self._token}, is_read_only=True
        )
        # A student's own JSON file is an attachment, and an error is not.
        headers = response.headers
        if "json" in headers.get("Content-Type", "") and "Content-Disposition" not in headers:
            self._decode_response(response, f"the download of {file.path}")
        return get_file_content(response, file)

    def upload_files(self, contents_by_path: Mapping[str, bytes]) -> int:
        """Upload the files to a new draft area, and return its item ID."""
        item_id = 0
        for path, content in contents_by_path.items():
            directory, separator, filename = path.rpartition("/")
            response = self._session.post(
                f"{self._site_url}/webservice/upload.php",
                data={
                    "token": self._token,
                    "itemid": item_id,
                    "filepath": f"/{directory}{separator}",
                },
                files={"file": (filename, content)},
            )
            action = f"the upload of {filename}"
            entries = self._decode_response(response, action)
            entry = entries[0] if entries and isinstance(entries, list) else entries
            self._raise_for_error(entry, action)
            item_id = self._session.convert_json(entry, _DraftFile).itemid
        return item_id

    def _call(self, function: str, arguments: Mapping[str, Any], is_read_only: bool) -> Any:
        form = {
            "wstoken": self._token,
            "wsfunction": function,
            "moodlewsrestformat": "json",
            "moodlewssettingraw": 1,  # A comment comes back as it was saved, without filters.
        }
        for name, value in arguments.items():
            form.update(_flatten_argument(name, value))
        response = self._session.request(
            "POST",
            f"{self._site_url}/webservice/rest/server.php",
            data=form,
            is_read_only=is_read_only,
        )
        if response.status_code == 403 and not response.content:
            raise LmsUnavailableError(
                f"{self._site_url} answered with status 403. Ask the administrator to enable web "
                "services and the REST protocol."
            )
        return self._decode_response(response, function)

    def _decode_response(self, response: requests.Response, action: str) -> Any:
        content = self._session.decode_json(response)
        self._raise_for_error(content, action)
        if not response.ok:
            raise LmsError(f"Moodle answered {action} with status {response.status_code}.")
        return content

    def _raise_for_error(self, content: Any, action: str) -> None:
        if not isinstance(content, dict) or not content.keys() & {"errorcode", "errortype"}:
            return
        code = str(content.get("errorcode") or content.get("errortype"))
        detail = f"{content.get('message') or content.get('error')} ({code})"
        message = f"Moodle refused {action}: {self._session.sanitize_message(detail)}."
        if code in _REPAIRS:
            raise LmsUnavailableError(f"{message} {_REPAIRS[code]}")
        raise LmsError(message)


def _flatten_argument(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yield the form fields of `value` in PHP's notation, such as ids[0]."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten_argument(f"{name}[{key}]", item)
    else:
        yield name, value
