"""Which server a token may go to."""

import pytest
from helpers import write_files

from grader.course.model import load_course
from grader.remote.addresses import normalize_server_url, normalize_token
from grader.remote.logins import Login, LoginStore
from grader.util.errors import UserError

FIRST = Login("https://first.example", "token-1", "ada", "Lists")
SECOND = Login("https://second.example", "token-2", "ada", "Trees")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Class.Example/", "https://class.example"),
        (" <HTTPS://class.example:443/cs1/login> ", "https://class.example/cs1"),
        ("localhost:8000", "http://localhost:8000"),
        ("http://127.0.0.1:8000/", "http://127.0.0.1:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_url_has_one_stored_form(text, expected):
    assert normalize_server_url(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("http://class.example", "http://192.0.2.1", "http://localhost.example"),
        *("https://a..example", "http://127.0.0.1.example", "http://localhost@class.example"),
        *("http://class.example\\@localhost", "ftp://localhost", "localhost:70000", ""),
    ],
)
def test_url_that_would_expose_the_token_is_refused(text):
    with pytest.raises(UserError):
        normalize_server_url(text)


def test_pasted_token_is_trimmed_and_a_bad_one_is_not_quoted():
    assert normalize_token('\ufeff"abc-_1"\r\n') == "abc-_1"
    with pytest.raises(UserError) as error:
        normalize_token("ada,abc 123")
    assert "abc" not in str(error.value)


@pytest.fixture
def store(tmp_path):
    store = LoginStore(tmp_path / "config")
    store.save_login(FIRST, None)
    store.save_login(SECOND, tmp_path / "renamed")
    return store


def test_login_is_chosen_by_directory_or_title(tmp_path, store):
    def find_token(name, title):
        course = load_course(write_files(tmp_path / name, {"course.yaml": f"title: {title}"}))
        return (login := store.find_login(course)) and login.token

    assert find_token("lists", "Lists") == "token-1"
    assert find_token("renamed", "New title") == "token-2"
    assert find_token("other", "Another course") is None


def test_stored_token_never_goes_to_the_environments_other_server(store, monkeypatch):
    monkeypatch.setenv("LEVELCHECK_SERVER", "https://FIRST.example/")
    assert store.find_login(None) == FIRST
    monkeypatch.setenv("LEVELCHECK_SERVER", "https://first.example:8443")
    with pytest.raises(UserError, match="not logged in"):
        store.find_login(None)
    monkeypatch.setenv("LEVELCHECK_TOKEN", "token-3")
    assert store.find_login(None) == Login("https://first.example:8443", "token-3")


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "logins": [{"server": 1}]}'])
def test_damaged_file_names_its_repair(store, content):
    store.path.write_text(content)
    with pytest.raises(UserError, match="Delete it"):
        store.list_logins()
