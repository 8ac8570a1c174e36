"""`backup` and `move`."""

import pytest
from helpers import Chat, json_lines, new_tickets, records, run
from standins.post_office import free_port

from deskhand import Desk, StorageError
from deskhand.store import Database

KINDS = ("customers", "orders", "refunds", "tickets", "conversations", "audit")


@pytest.fixture
async def used(embedder, starter):
    async with Desk.open(folder := starter("shop")) as desk:
        await Chat(desk, user="C-1002")("I want a refund for order 5003", "yes", "I want to talk to a person")
    return folder


async def everything(folder):
    async with Desk.open(folder) as desk:
        return {kind: records(desk, kind) for kind in KINDS}


async def test_a_backup_of_a_running_desk_is_a_desk(used, tmp_path):
    (used / ".env").write_text("SECRET=hush")
    async with Desk.open(used) as desk:
        await Chat(desk, "c2")("Hello")
        with desk.wiring.database.writing() as db:
            db.exec_driver_sql("UPDATE deskhand_customers SET name = 'Half done'")
            run("backup", used, tmp_path / "copy")
            db.rollback()
        assert await everything(tmp_path / "copy") == await everything(used)
    assert not (tmp_path / "copy/.env").exists()
    assert "exists already" in run("backup", used, tmp_path / "copy", code=1).stderr


async def test_a_moved_desk_has_every_record_and_carries_on(used, postgres):
    before = await everything(used)
    run("move", used, postgres.blank())
    (used / "desk.db").unlink()
    assert await everything(used) == before
    async with Desk.open(used) as desk:
        await Chat(desk, "c2", "C-1004")("I want to talk to a person")
        assert len(new_tickets(desk)) == 2
    assert len(json_lines(run("export", used, "conversations", "--json"))) == 2
    assert "pg_dump" in run("backup", used, used.parent / "copy", code=1).stderr


def test_the_old_file_of_a_moved_desk_is_named_and_never_served(used, postgres):
    (used / ".env").write_text("OTHER=1")
    run("move", used, postgres.blank())
    assert (used / ".env").stat().st_mode & 0o077 == 0
    assert "the old desk.db" in run("privacy", "erase", used, "C-1004", "--yes").stdout
    (used / ".env").unlink()
    assert "moved to PostgreSQL" in run("refunds", "list", used, code=1).stderr


async def test_a_move_that_could_lose_something_is_refused(used, postgres_url):
    async with Desk.open(used) as desk:
        await Chat(desk, "c2")("Hello")
        assert "Stop it first" in run("move", used, postgres_url, code=1).stderr
    async with Desk({"database_url": postgres_url}) as other:
        await other.set_pin("ann", "1234")
    assert "already holds" in run("move", used, postgres_url, code=1).stderr
    assert "'mysql' is not supported" in run("move", used, "mysql://localhost/desk", code=1).stderr
    assert not (used / ".env").exists() or "DATABASE" not in (used / ".env").read_text()


def test_a_database_that_is_down_is_named_without_its_password():
    with pytest.raises(StorageError, match=r"desk on 127\.0\.0\.1 could not be used") as raised:
        Database(f"postgresql://me:hush@127.0.0.1:{free_port()}/desk")
    assert "hush" not in str(raised.value)
