import csv
import stat

import pytest
from server.support import ROSTER, zip_solution


@pytest.fixture
def run_tokens(tmp_path, invoke_grader):
    return lambda *arguments: invoke_grader("tokens", "--data", "data", *arguments, cwd=tmp_path)


def read_tokens(path):
    return {row["student"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def get_status_code(classroom, token):
    headers = {"Authorization": f"Bearer {token}"}
    return classroom.client.get("/api/status", headers=headers).status_code


def test_tokens_are_stored_hashed_and_more_leave_the_others_valid(
    tmp_path, open_classroom, run_tokens
):
    classroom, tables = open_classroom(), []
    for _ in range(2):
        assert run_tokens("--roster", "roster.csv", "--out", "out.csv").exit_code == 0
        tables.append(read_tokens(tmp_path / "out.csv"))
    assert [*tables[0]["ada"]] == ["student", "name", "token"]
    assert stat.S_IMODE((tmp_path / "out.csv").stat().st_mode) == 0o600
    tokens = {row["token"] for table in tables for row in table.values()}
    assert [get_status_code(classroom, token) for token in tokens] == [200] * 6
    stored = b"".join(p.read_bytes() for p in (tmp_path / "data").glob("server.db*"))
    assert not any(token.encode() in stored for token in tokens)


def test_revoking_a_token_or_a_person(open_classroom, run_tokens):
    classroom = open_classroom()
    second_token = run_tokens("--roster", "roster.csv", "--student", "ada").stdout.split(",")[-1]
    for name in (classroom.tokens["ada"], "Bo Sample", "assistant"):
        assert run_tokens("--revoke", name).exit_code == 0
    statuses = {user: get_status_code(classroom, token) for user, token in classroom.tokens.items()}
    assert statuses == {"ada": 401, "bo": 401, "cy": 200, "teacher": 200, "assistant": 401}
    assert get_status_code(classroom, second_token.strip()) == 200
    assert run_tokens("--revoke", "nobody").exit_code == 2
    assert run_tokens("--roster", "roster.csv", "--new").stdout.count("lc_") == 1
    assert (
        "lc_" not in str(classroom.service.audit_log.list_entries()) + run_tokens("--list").output
    )


def test_the_output_never_overwrites_the_roster(tmp_path, run_tokens):
    (tmp_path / "roster.csv").write_text(ROSTER)
    assert run_tokens("--roster", "roster.csv", "--out", "roster.csv").exit_code == 2
    assert (tmp_path / "roster.csv").read_text() == ROSTER
    assert run_tokens("--list").stdout == ""


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer lc_0", "Basic YTpi", "Bearer a=b", "Bearer é"]
)
def test_malformed_credentials(open_classroom, header):
    response = open_classroom().client.get("/api/status", headers={"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_the_roster_is_followed_while_it_is_valid(tmp_path, open_classroom):
    classroom, roster_path = open_classroom(), tmp_path / "roster.csv"
    roster_path.write_text("id,name,email\nada,Ada Example,ada@example.org\nbo,Bo Sample,\n")
    assert classroom.upload_zip("cy", zip_solution()).status_code == 401
    roster_path.write_text("email;name\nada@example.org;Ada Married\n")
    status = classroom.get_json("ada", "/api/status")
    assert (status["key"], status["name"]) == ("ada", "Ada Married")
    roster_path.write_text("nonsense\n")
    assert classroom.upload_zip("ada", zip_solution()).status_code == 202
    assert "last good roster" in classroom.service.list_problems()[0]


def test_a_reassigned_login_does_not_inherit_the_token(tmp_path, open_classroom):
    classroom, roster_path = open_classroom(), tmp_path / "roster.csv"
    roster_path.write_text("id,name,login\nada,Ada Example,user1\n")
    assert get_status_code(classroom, classroom.tokens["ada"]) == 200
    roster_path.write_text("id,name,login\ndee,Dee Fictional,user1\n")
    assert get_status_code(classroom, classroom.tokens["ada"]) == 401
