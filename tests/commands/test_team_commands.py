import asyncio
import getpass
import sys

import pytest
from helpers import json_lines, records, run

from deskhand import Desk, InputError
from deskhand.cli import team
from deskhand.office import accounts
from deskhand.office.signing_in import sign_in
from deskhand.office.starters import create


def test_accounts_and_keys_from_the_terminal(tmp_path):
    create(tmp_path, "faq")
    piped = run("staff", "add", tmp_path, "Zoë", "--as", "owner", stdin="un très long secret\r\n").stdout
    assert "as an admin" in piped and "secret" not in piped
    random = run("staff", "add", tmp_path, "Ana").stdout.split()[-1]
    assert "last admin" in run("staff", "remove", tmp_path, "zoë", code=1).stderr
    listed = json_lines(run("staff", "list", tmp_path, "--json"))
    assert [(each["name"], each["role"]) for each in listed] == [("Ana", "agent"), ("Zoë", "admin")]
    key = run("keys", "add", tmp_path, "crm", "--role", "admin").stdout.strip()

    async def use():
        async with Desk.open(tmp_path) as desk:
            assert await sign_in(desk.wiring, "Zoë", "un très long secret", "here")
            assert await sign_in(desk.wiring, "Ana", random, "here")
            assert (await desk.wiring.database.read(lambda db: accounts.with_key(db, key))).is_admin
            assert records(desk, "audit")[0]["actor"] == "staff:owner"

    asyncio.run(use())
    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*.db*"))
    assert b"crm" in stored and key.encode() not in stored and random.encode() not in stored


def test_a_terminal_asks_twice(tmp_path, monkeypatch, capsys):
    create(tmp_path, "faq")
    typed = iter(["a long password", "a long passwrod", "a long password", "a long password"])
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(getpass, "getpass", lambda prompt: next(typed))
    with pytest.raises(InputError, match="differ"):
        team.add(tmp_path, "Sam")
    team.add(tmp_path, "Sam")
    assert capsys.readouterr().out == "Sam can now sign in at /staff, as an admin.\n"


def test_doctor_says_whether_anyone_can_sign_in(embedder, starter):
    desk = starter("saas")
    assert "warning  accounts  Nobody" in run("doctor", desk).stdout
    run("staff", "add", desk, "Sam")
    assert "ok       accounts  1 " in run("doctor", desk).stdout
