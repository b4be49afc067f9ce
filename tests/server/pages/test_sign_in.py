import pytest
from server.pages.page_support import Visitor, read_text

from grader.class_api.routes import format_sign_in_link
from grader.server.pages import sessions


def is_signed_in(client):
    return client.get("/").status_code == 200


def test_a_pasted_token_or_link_signs_in_and_is_stored_nowhere(open_classroom):
    classroom = open_classroom()
    token = classroom.tokens["ada"]
    for text in (f" {token}\n", format_sign_in_link("https://class.example", token)):
        visitor = Visitor(classroom)
        response = visitor.post("/login", token=text)
        assert "Ada Example" in response.text
        cookie = response.history[0].headers["Set-Cookie"]
        assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Expires" not in cookie
        with visitor.client.session_transaction() as session:
            secrets = [token, session["id"]]
            assert token not in f"{response.text} {dict(session)}"
        for path in classroom.options.data_directory.glob("server.db*"):
            assert not any(secret.encode() in path.read_bytes() for secret in secrets)
    refusal = Visitor(classroom).post("/login", token=token[:-1])
    assert "not valid" in read_text(refusal, 401)
    assert token[:-1] not in refusal.text
    assert not is_signed_in(Visitor(classroom).client)


def test_signing_out_ends_the_session_for_a_copy_of_its_cookie_only(open_classroom):
    classroom = open_classroom()
    laptop, phone = Visitor(classroom, "ada"), Visitor(classroom, "ada")
    copy = classroom.app.test_client()
    copy.set_cookie("levelcheck", laptop.client.get_cookie("levelcheck").value)
    assert is_signed_in(copy)
    assert "signed out" in read_text(laptop.post("/logout"))
    assert [*map(is_signed_in, (laptop.client, copy, phone.client))] == [False, False, True]


def test_a_session_ends_with_its_token_its_roster_row_or_its_lifetime(open_classroom, monkeypatch):
    classroom = open_classroom()
    clients = [Visitor(classroom, user).client for user in ("ada", "bo", "cy")]
    classroom.service.accounts.revoke_token(classroom.get_principal("ada").token_id)
    classroom.options.roster_path.write_text("id,name\nada,Ada Example\ncy,Cy Invented\n")
    assert [*map(is_signed_in, clients)] == [False, False, True]
    monkeypatch.setattr(sessions, "SESSION_LIFETIME", -sessions.SESSION_LIFETIME)
    assert Visitor(classroom).post("/login", token=classroom.tokens["cy"]).request.path == "/login"


@pytest.mark.parametrize("next_path", ["//other.example", "/%5Cother.example", "/%09/x", "http:x"])
def test_signing_in_returns_only_to_a_page_of_this_server(open_classroom, next_path):
    classroom = open_classroom()
    token = classroom.tokens["ada"]
    response = Visitor(classroom).post(f"/login?next={next_path}", token=token)
    assert response.history[0].location == "/"
    visitor = Visitor(classroom)
    sign_in_url = visitor.client.get("/assignments/lab").location
    assert visitor.post(sign_in_url, token=token).request.path == "/assignments/lab"
