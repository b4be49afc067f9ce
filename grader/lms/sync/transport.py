"""HTTP for both clients: timeouts, retries, and the rule that the token stays on its site."""

import time
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
import requests
from requests.adapters import HTTPAdapter

from grader import __version__
from grader.lms.sync.client import LmsError, LmsUnavailableError, RemoteFile
from grader.util.log import log_exception
from grader.util.text import truncate_text

TIMEOUT_SECONDS = (10.0, 120.0)  # to connect, and between bytes of the response
RETRY_DELAYS_SECONDS = (1.0, 2.0, 4.0, 8.0, 16.0)
MAX_RETRY_AFTER_SECONDS = 120

_Model = TypeVar("_Model")
_READ_RETRY_COUNT = 2
_TRANSIENT_STATUSES = (500, 502, 503, 504)
_DEFAULT_PORTS = {"http": 80, "https": 443}


class SiteSession(requests.Session):
    """A session that sends `token` only to the origin of `site_url`, even after a redirect."""

    def __init__(self, site_url: str, token: str) -> None:
        super().__init__()
        self._site_url = site_url
        self._token = token
        self.headers["User-Agent"] = f"Levelcheck/{__version__}"
        self.auth = lambda request: request  # Otherwise, ~/.netrc replaces the token's header.
        adapter = _TokenGuardAdapter(site_url, token)
        self.mount("https://", adapter)
        self.mount("http://", adapter)

    def request(  # type: ignore[override]
        self, method: str, url: str, *, is_read_only: bool = False, **options: Any
    ) -> requests.Response:
        """Send a request. Raises LmsError unless it gets a response that is not transient.

        A request that was rate limited is retried, since it had no effect. After any other
        failure, only a GET or one that `is_read_only` is.
        """
        max_retry_count = _READ_RETRY_COUNT if is_read_only or method == "GET" else 0
        host = urlsplit(url).netloc
        for retry_count, delay in enumerate((*RETRY_DELAYS_SECONDS, None)):
            is_retryable = retry_count < max_retry_count
            try:
                response = super().request(method, url, timeout=TIMEOUT_SECONDS, **options)
            except requests.RequestException as error:
                log_exception(f"send {method} to {host}")
                failure = _convert_exception(error, host)
            else:
                if _is_rate_limited(response):
                    failure = LmsUnavailableError(f"{host} is limiting the rate of requests.")
                    is_retryable = True
                elif response.status_code in _TRANSIENT_STATUSES:
                    failure = LmsError(f"{host} answered with status {response.status_code}.")
                else:
                    return response
                retry_after = response.headers.get("Retry-After", "")
                if delay is not None and retry_after.isdecimal():
                    delay = min(max(delay, int(retry_after)), MAX_RETRY_AFTER_SECONDS)
            if delay is None or not is_retryable:
                break
            time.sleep(delay)
        raise failure

    def is_on_site(self, url: str) -> bool:
        return _get_origin(url) == _get_origin(self._site_url)

    def sanitize_message(self, text: str) -> str:
        """Return a server's message on one line, truncated, and without the token."""
        return truncate_text(" ".join(text.replace(self._token, "[token]").split()), 300)

    def convert_json(self, content: Any, model: type[_Model]) -> _Model:
        """Return decoded JSON as `model`. Raises LmsError if it has another structure."""
        try:
            return msgspec.convert(content, model, strict=False)
        except msgspec.ValidationError as error:
            raise LmsError(
                f"{self._site_url} sent an unexpected response: "
                f"{self.sanitize_message(str(error))}."
            ) from None

    def decode_json(self, response: requests.Response) -> Any:
        try:
            return msgspec.json.decode(response.content)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise LmsError(
                f"{self._site_url} answered with status {response.status_code} and no JSON. "
                "Check 'url' in course.yaml, and that the site is not under maintenance."
            ) from None


def get_file_content(response: requests.Response, file: RemoteFile) -> bytes:
    """Return the body. Raises LmsError if it is not `file`, such as a login page."""
    if response.status_code != 200:
        raise LmsError(f"The download of {file.path} failed with status {response.status_code}.")
    if len(response.content) != file.size:
        raise LmsError(
            f"The download of {file.path} has {len(response.content):,} bytes, not {file.size:,}."
        )
    return response.content


class _TokenGuardAdapter(HTTPAdapter):
    """Checks each request as it is sent, including each hop of a redirect."""

    def __init__(self, site_url: str, token: str) -> None:
        super().__init__()
        self._site_origin = _get_origin(site_url)
        self._token = token.encode()

    def send(  # type: ignore[override]
        self, request: requests.PreparedRequest, **options: Any
    ) -> requests.Response:
        url, body = request.url or "", request.body or b""
        scheme, host, _ = origin = _get_origin(url)
        if origin != self._site_origin:
            request.headers.pop("Authorization", None)
            if self._token in url.encode() + (body.encode() if isinstance(body, str) else body):
                raise LmsUnavailableError(
                    f"The site redirects to {scheme}://{host}, which was not sent your token. "
                    "If the site has moved, change 'url' in course.yaml."
                )
            if self._site_origin[0] == "https" and scheme != "https":
                raise LmsError(f"The site refers to {host} without HTTPS, which is refused.")
        return super().send(request, **options)


def _get_origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)


def _is_rate_limited(response: requests.Response) -> bool:
    # Older releases of Canvas answer 403.
    return response.status_code == 429 or (
        response.status_code == 403 and b"rate limit exceeded" in response.content.lower()
    )


def _convert_exception(error: requests.RequestException, host: str) -> LmsError:
    """Return the error to raise. It omits the URL, which may be signed."""
    if isinstance(error, requests.exceptions.SSLError):
        message = (
            f"The TLS connection to {host} failed. If its certificate is from a private "
            "authority, set REQUESTS_CA_BUNDLE to that authority's file."
        )
        return LmsUnavailableError(message)
    if isinstance(error, requests.Timeout):
        return LmsUnavailableError(f"The request to {host} timed out.")
    if isinstance(error, requests.ConnectionError):
        message = f"The connection to {host} failed. Check the network, and 'url' in course.yaml."
        return LmsUnavailableError(message)
    return LmsError(f"The request to {host} failed ({type(error).__name__}).")
