"""A test client that uses the pages as a browser does: with a cookie and a CSRF token."""

import io
import re
from html import unescape

from helpers import to_bytes

MARKUP = "</textarea><img src=x onerror=alert(1)>"


class Visitor:
    """Signed in as `user` of `classroom`, or signed out if that is None."""

    def __init__(self, classroom, user=None):
        self.client = classroom.app.test_client()
        self.load_csrf_token()
        if user:
            assert self.post("/login", token=classroom.tokens[user]).request.path == "/"
            self.load_csrf_token()

    def load_csrf_token(self):
        page = self.client.get("/login").text
        self.csrf_token = re.search(r'name="csrf_token" value="([^"]+)', page)[1]

    def get_text(self, path):
        return read_text(self.client.get(path))

    def post(self, path, **fields):
        data = fields | {"csrf_token": self.csrf_token}
        return self.client.post(path, data=data, follow_redirects=True)

    def upload_files(self, files, assignment="lab"):
        streams = [(io.BytesIO(to_bytes(content)), name) for name, content in files.items()]
        return self.post(f"/assignments/{assignment}/attempts", files=streams)


def read_text(response, status=200):
    """Return the text of the page's <main>. Fails if a user's markup is in the page unescaped."""
    assert response.status_code == status, response.text
    assert "<img src=x" not in response.text
    content = response.text.partition("<main>")[2]
    content = re.sub(r"</(p|h\d|t[dh]|d[td])>", " ", content)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", content)).split())
