"""Canvas's REST protocol, and the structure of the responses that the client reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

import requests
from canvasapi.exceptions import CanvasException, InvalidAccessToken, ResourceDoesNotExist
from canvasapi.paginated_list import PaginatedList
from canvasapi.requester import Requester
from canvasapi.util import combine_kwargs
from msgspec import Struct

from grader.lms.sync.client import (
    Feedback,
    LmsError,
    LmsUnavailableError,
    RemoteFile,
)
from grader.lms.sync.transport import SiteSession, get_file_content

_Model = TypeVar("_Model")


class NotFoundError(LmsError):
    pass


class Assignment(Struct):
    name: str
    points_possible: float | None = None
    due_at: datetime | None = None
    grading_type: str = "points"
    published: bool = True
    post_manually: bool = False
    moderated_grading: bool = False
    grades_published: bool = False
    anonymize_students: bool = False
    group_category_id: int | None = None
    grade_group_students_individually: bool | None = False


class LatePolicy(Struct):
    late_submission_deduction_enabled: bool = False


class LatePolicyResponse(Struct):
    late_policy: LatePolicy


class User(Struct):
    id: int
    name: str = ""
    sis_user_id: str | None = None
    login_id: str | None = None
    email: str | None = None


class Group(Struct):
    id: int | None = None
    name: str | None = None


class Attachment(Struct):
    id: int
    display_name: str
    size: int | None = None
    url: str = ""
    filename: str = ""  # as uploaded, URL-encoded


class Comment(Struct):
    id: int
    attachments: list[Attachment] = []


class Attempt(Struct, kw_only=True):
    attempt: int | None = None
    submitted_at: datetime | None = None
    attachments: list[Attachment] = []


class Submission(Attempt, kw_only=True):
    user_id: int
    user: User | None = None
    group: Group | None = None
    submission_history: list[Attempt] = []
    submission_comments: list[Comment] = []
    cached_due_date: datetime | None = None
    late_policy_status: str | None = None
    seconds_late: int | None = None
    score: float | None = None
    points_deducted: float | None = None
    excused: bool | None = None
    grader_id: int | None = None
    grade_matches_current_submission: bool = True


class _UploadTarget(Struct):
    upload_url: str
    upload_params: dict[str, Any] = {}


class _UploadedFile(Struct):
    id: int


class CanvasApi:
    """Wraps canvasapi, and raises LmsError for its exceptions. Paths are relative to /api/v1/."""

    def __init__(self, site_url: str, token: str, session: SiteSession) -> None:
        self._session = session
        self._authorization = {"Authorization": f"Bearer {token}"}
        self._requester = Requester(site_url, token)
        self._requester._session = session  # canvasapi's own has no timeout and no retries.

    def download_file(self, file: RemoteFile) -> bytes:
        if not file.url:
            raise LmsError(f"Canvas gives no URL for {file.path}.")
        return get_file_content(self._session.get(file.url, headers=self._authorization), file)

    def upload_comment_file(self, submission_path: str, feedback: Feedback) -> int:
        """Upload the file and return its ID. canvasapi's uploader posts a comment of its own."""
        target = self.request(
            "POST",
            f"{submission_path}/comments/files",
            _UploadTarget,
            name=feedback.filename,
            size=len(feedback.content),
            content_type="text/html",
            on_duplicate="rename",
        )
        response = self._session.post(
            target.upload_url,
            data=target.upload_params,
            files={"file": (feedback.filename, feedback.content, "text/html")},
            headers={"Accept": "application/json"},
            allow_redirects=False,
        )
        if response.next and response.next.url:  # The confirmation needs the token.
            response = self._session.get(response.next.url, headers=self._authorization)
        if not response.ok:
            raise LmsError(f"The upload of the feedback failed with status {response.status_code}.")
        return self._session.convert_json(self._session.decode_json(response), _UploadedFile).id

    def request(self, method: str, path: str, model: type[_Model], **parameters: Any) -> _Model:
        with self._translate_errors():
            response = self._requester.request(method, path, _kwargs=combine_kwargs(**parameters))
        return self._session.convert_json(self._session.decode_json(response), model)

    def iter_rows(self, path: str, model: type[_Model], **parameters: Any) -> Iterator[_Model]:
        def convert_row(_requester: Requester, row: Any) -> _Model:
            return self._session.convert_json(row, model)

        with self._translate_errors():
            try:
                yield from PaginatedList(
                    convert_row, self._requester, "GET", path, _kwargs=combine_kwargs(**parameters)
                )
            except (
                AttributeError,
                TypeError,
            ):  # canvasapi does not validate a page or its `next` link.
                raise LmsError(
                    f"Canvas's response for {path} is not a list, or continues on another site. "
                    "Set 'url' in course.yaml to the site's main address."
                ) from None

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except InvalidAccessToken:
            raise LmsUnavailableError(
                "Canvas rejected the token. Create one under Account, Settings, New Access Token."
            ) from None
        except ResourceDoesNotExist:
            raise NotFoundError("Canvas answered with status 404, not found.") from None
        except CanvasException as error:
            message = self._session.sanitize_message(str(error))
            raise LmsError(f"Canvas refused the request: {message}") from None
        except requests.JSONDecodeError:
            raise LmsError("Canvas's response is not JSON. Check 'url' in course.yaml.") from None
