"""The HTTP client of the class server. A token goes only to the URL of its own login."""

import os
import secrets
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from hashlib import sha256
from http import HTTPStatus
from threading import Thread
from typing import TypeVar

import msgspec
import requests

from grader.class_api import quiz, routes
from grader.class_api.models import (
    API_FORMAT,
    ErrorReply,
    FeedbackReply,
    Receipt,
    Regrade,
    RegradeRequest,
    StatusReply,
    SubmissionReply,
)
from grader.class_api.routes import build_path
from grader.remote.addresses import normalize_server_url, normalize_token
from grader.remote.logins import Login
from grader.util.errors import InternalError, UserError
from grader.util.log import log_and_suppress, log_exception
from grader.util.text import truncate_text

T = TypeVar("T")

RETRY_DELAYS_SECONDS = (0.3, 1.0)

_TIMEOUT_SECONDS = 20.0
_CONNECT_TIMEOUT_SECONDS = 5.0
_DEADLINE_SECONDS = 1.5  # for what a command can do without
_DOWNLOAD_TIMEOUT_SECONDS = 180.0  # The server may have to build the handout first.
_MAX_MESSAGE_LENGTH = 1000
_CERTIFICATE_VARIABLES = ("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")
_JSON_HEADERS = {"Content-Type": "application/json"}


class ServerUnavailableError(InternalError):
    """No reply came, or the server cannot work now. The request may have taken effect."""


class RequestRefusedError(UserError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class ServerClient:
    """Every request can be repeated safely, so one that gets no reply is retried."""

    def __init__(self, login: Login, is_retrying: bool = True) -> None:
        self.server = normalize_server_url(login.server)
        self._retry_delays = RETRY_DELAYS_SECONDS if is_retrying else ()
        self._session = requests.Session()
        # The environment's proxies would see the token, and .netrc would replace it.
        self._session.trust_env = False
        self._session.verify = next(filter(None, map(os.environ.get, _CERTIFICATE_VARIABLES)), True)
        self._session.headers["Authorization"] = f"Bearer {normalize_token(login.token)}"

    def fetch_status(self) -> StatusReply:
        status = self._decode(self._send("GET", routes.STATUS), StatusReply)
        if status.format != API_FORMAT:
            raise UserError(f"{self.server} runs another version of Levelcheck. Upgrade this one.")
        return status

    def upload_submission(self, assignment_name: str, zip_content: bytes) -> Receipt:
        path = build_path(routes.SUBMISSIONS, assignment_name=assignment_name)
        headers = {
            "Content-Type": "application/zip",
            routes.IDEMPOTENCY_HEADER: secrets.token_hex(16),
        }
        receipt = self._decode(self._send("POST", path, zip_content, headers), Receipt)
        if receipt.sha256 != sha256(zip_content).hexdigest():
            raise ServerUnavailableError(f"{self.server} received other bytes than were sent.")
        return receipt

    def fetch_submission(self, submission_id: str) -> SubmissionReply:
        path = build_path(routes.SUBMISSION, submission_id=submission_id)
        return self._decode(self._send("GET", path), SubmissionReply)

    def fetch_feedback(self, assignment_name: str) -> FeedbackReply:
        path = build_path(routes.FEEDBACK, assignment_name=assignment_name)
        return self._decode(self._send("GET", path), FeedbackReply)

    def request_regrade(self, assignment_name: str, request: RegradeRequest) -> Regrade:
        path = build_path(routes.REGRADES, assignment_name=assignment_name)
        return self._decode(self._post_json(path, request), Regrade)

    def download_handout(self) -> bytes:
        return self._send("GET", routes.HANDOUT, timeout_seconds=_DOWNLOAD_TIMEOUT_SECONDS)

    def list_quizzes(self) -> list[quiz.QuizStatus]:
        return self._decode(self._send("GET", quiz.QUIZZES), list[quiz.QuizStatus])

    def open_attempt(self, quiz_name: str) -> quiz.AttemptState:
        """Resume the attempt in progress, or else start one."""
        path = build_path(quiz.ATTEMPTS, quiz_name=quiz_name)
        return self._decode(self._send("POST", path), quiz.AttemptState)

    def send_answer(self, quiz_name: str, request: quiz.AnswerRequest) -> quiz.AnswerReply:
        path = build_path(quiz.ANSWERS, quiz_name=quiz_name)
        return self._decode(self._post_json(path, request), quiz.AnswerReply)

    def fetch_quiz_review(self, quiz_name: str) -> quiz.QuizReview:
        path = build_path(quiz.REVIEW, quiz_name=quiz_name)
        return self._decode(self._send("POST", path), quiz.QuizReview)

    def _post_json(self, path: str, body: msgspec.Struct) -> bytes:
        return self._send("POST", path, msgspec.json.encode(body), _JSON_HEADERS)

    def _send(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        timeout_seconds: float = _TIMEOUT_SECONDS,
    ) -> bytes:
        """Return the reply's body. Raises ServerUnavailableError or RequestRefusedError."""
        request = requests.Request(method, self.server + path, headers, data=body)
        for delay in self._retry_delays:
            with log_and_suppress(ServerUnavailableError, action=f"{method} {path}"):
                return self._send_once(request, timeout_seconds)
            time.sleep(delay)
        return self._send_once(request, timeout_seconds)

    def _send_once(self, request: requests.Request, timeout_seconds: float) -> bytes:
        try:
            response = self._session.send(
                self._session.prepare_request(request),
                timeout=(_CONNECT_TIMEOUT_SECONDS, timeout_seconds),
                allow_redirects=False,
            )
        except OSError as error:  # requests raises it, and its own subclasses of it.
            log_exception(f"reach {self.server}")
            raise ServerUnavailableError(self._describe_failure(error)) from None
        if response.status_code < HTTPStatus.MULTIPLE_CHOICES:
            return response.content
        message = self._describe_refusal(response)
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise ServerUnavailableError(message)
        raise RequestRefusedError(message, response.status_code)

    def _describe_failure(self, error: OSError) -> str:
        if not isinstance(error, requests.RequestException):  # such as a missing certificate file
            return f"{error}."
        if isinstance(error, requests.exceptions.SSLError):
            return (
                f"There is no secure connection to {self.server}. If your school signs its own "
                f"certificates, set {_CERTIFICATE_VARIABLES[0]} to its certificate file."
            )
        if isinstance(error, requests.ReadTimeout):
            return f"{self.server} did not answer in time."
        return f"There is no connection to {self.server}."

    def _describe_refusal(self, response: requests.Response) -> str:
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            return (
                f"{self.server} does not accept your token. Ask your teacher for a new one, "
                "and run `grader login`."
            )
        if response.status_code < HTTPStatus.BAD_REQUEST:
            return (
                f"{self.server} redirects to another address, to which your token was not sent. "
                "Ask your teacher for the server's URL, and run `grader login URL`."
            )
        with log_and_suppress(msgspec.DecodeError, UnicodeError, action="decode an error reply"):
            reply = msgspec.json.decode(response.content, type=ErrorReply)
            return truncate_text(reply.error, _MAX_MESSAGE_LENGTH)
        if response.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return f"That is larger than {self.server} accepts. Remove large data files."
        return f"{self.server} answered with HTTP status {response.status_code}."

    def _decode(self, content: bytes, reply_type: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=reply_type)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            log_exception(f"decode a reply of {self.server}")
            raise ServerUnavailableError(
                f"{self.server} did not answer as a class server of this Levelcheck version does."
            ) from None


def call_with_deadline(login: Login, call: Callable[[ServerClient], T]) -> T:
    """Return `call(client)`, or raise ServerUnavailableError if that takes more than a moment.

    It runs in a daemon thread, because a socket's timeout does not cover a DNS lookup.
    """
    client = ServerClient(login, is_retrying=False)
    future: Future[T] = Future()

    def run_call() -> None:
        try:
            future.set_result(call(client))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run_call, daemon=True).start()
    try:
        return future.result(_DEADLINE_SECONDS)
    except TimeoutError:
        raise ServerUnavailableError(f"{client.server} did not answer in time.") from None
