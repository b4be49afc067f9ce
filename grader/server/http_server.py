"""Runs the app on waitress."""

import resource
import socket

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from grader.server.options import MAX_JOB_WAITER_COUNT, MAX_RESULT_WAITER_COUNT
from grader.util.errors import UserError

_THREAD_COUNT = MAX_RESULT_WAITER_COUNT + MAX_JOB_WAITER_COUNT + 8  # Eight are always free.
_MAX_CONNECTION_COUNT = 4000
_RESERVED_DESCRIPTOR_COUNT = 200
_MAX_HEADER_BYTES = 32_000


def open_listener(host: str, port: int) -> socket.socket:
    """Return a listening socket. Raises UserError if the address cannot be used."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_MAX_CONNECTION_COUNT)
    except OSError as error:
        raise UserError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Change --host or --port."
        ) from None


def create_http_server(
    app: Flask, listener: socket.socket, proxy_address: str
) -> BaseWSGIServer | MultiSocketServer:
    """Only `proxy_address` may say, in X-Forwarded-Proto, that a request came over HTTPS."""
    # A connection takes a socket and, for a large upload, a temporary file.
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed_count = 2 * _MAX_CONNECTION_COUNT + _RESERVED_DESCRIPTOR_COUNT
    descriptor_limit = max(soft_limit, min(needed_count, hard_limit))
    resource.setrlimit(resource.RLIMIT_NOFILE, (descriptor_limit, hard_limit))
    return create_server(
        app,
        sockets=[listener],
        threads=_THREAD_COUNT,
        backlog=_MAX_CONNECTION_COUNT,
        connection_limit=(min(descriptor_limit, needed_count) - _RESERVED_DESCRIPTOR_COUNT) // 2,
        asyncore_use_poll=True,  # `select` fails for a descriptor above 1023.
        # Waitress compares Content-Length with this before it reads a body, and refuses equality.
        max_request_body_size=app.config["MAX_CONTENT_LENGTH"] + 1,
        max_request_header_size=_MAX_HEADER_BYTES,
        trusted_proxy=proxy_address,
        trusted_proxy_headers={"x-forwarded-proto"},
        ident="Levelcheck",
    )
