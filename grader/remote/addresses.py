"""Validation of a server's URL, a token and a sign-in link. No message quotes a token."""

import re
from ipaddress import ip_address

from grader.class_api.routes import SIGN_IN_SEPARATOR
from grader.util.errors import UserError
from grader.util.log import log_and_suppress

# Stricter than any URL parser, so that the HTTP library cannot see another host in it.
_URL_PATTERN = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>(?:[\w-]{1,63}\.)*[\w-]{1,63}|\[[0-9a-f:.]+\])"
    r"(?::(?P<port>[0-9]{1,5}))?(?P<path>(?:/[\w.~%-]*)*)",
    re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_MAX_PORT = 65_535
_TOKEN_PATTERN = re.compile(r"[\w.~+/=-]{1,500}", re.ASCII)
_SURROUNDING_CHARACTERS = " \t\r\n\ufeff\u200b\u00a0\"'<>"  # as pasted from an email or a CSV


def normalize_server_url(text: str) -> str:
    """Return the URL in its one stored form. Raises UserError unless a token may be sent to it."""
    match = _URL_PATTERN.fullmatch(text.strip(_SURROUNDING_CHARACTERS))
    if not match or int(match["port"] or 0) > _MAX_PORT:
        raise UserError("That is not a server's URL. Write it like https://levelcheck.example.edu.")
    host = match["host"].lower()
    scheme = (match["scheme"] or ("http" if _is_loopback(host) else "https")).lower()
    port = int(match["port"] or _DEFAULT_PORTS[scheme])
    port_suffix = "" if port == _DEFAULT_PORTS[scheme] else f":{port}"
    # The sign-in page's address is what a student copies from the browser.
    path = match["path"].rstrip("/").removesuffix(SIGN_IN_SEPARATOR.partition("#")[0])
    url = f"{scheme}://{host}{port_suffix}{path}"
    if scheme == "http" and not _is_loopback(host):
        raise UserError(
            f"{url} uses plain HTTP, over which others could read your token, so nothing was "
            "sent. Use the server's https:// address."
        )
    return url


def normalize_token(text: str) -> str:
    if not _TOKEN_PATTERN.fullmatch(token := text.strip(_SURROUNDING_CHARACTERS)):
        raise UserError("That is not a token. Copy all of it from your teacher, and nothing else.")
    return token


def parse_sign_in_link(text: str) -> tuple[str, str] | None:
    """Return the server's URL and the token, or None if `text` is not a sign-in link."""
    url, separator, token = text.partition(SIGN_IN_SEPARATOR)
    return (normalize_server_url(url), normalize_token(token)) if separator else None


def _is_loopback(host: str) -> bool:
    with log_and_suppress(ValueError, action=f"parse {host} as an IP address"):
        return ip_address(host.strip("[]")).is_loopback
    return host == "localhost"
