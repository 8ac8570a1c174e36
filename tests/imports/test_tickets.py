from helpers import run

from deskhand.core import tickets
from deskhand.core.tickets import Ticket
from deskhand.store.schema import conversations

TICKET = {"id": "#42", "subject": "Late", "description": "Two weeks", "updated": "2026-11-16"}


def test_a_ticket_comes_with_its_note_and_its_customer_once(load):
    load("customers", "id,email\nC-1,ann@example.com")
    rows = [TICKET | {"status": "On-hold", "priority": "Normal", "email": "Ann@example.com"}]
    assert [load.counts("tickets", rows) for _ in range(2)] == [(1, 0, 0), (0, 0, 1)]
    assert load.table("tickets", "id status priority customer_id") == [
        ("TKT-0042", "pending", "medium", "C-1")
    ]
    assert load.table("ticket_notes", "text") == ["Two weeks"]


def test_a_resolved_ticket_is_not_reopened_and_an_older_row_overwrites_nothing(load):
    load("tickets", [TICKET | {"status": "solved"}])
    assert load.counts("tickets", [TICKET | {"status": "open"}]) == (0, 0, 1)
    assert load.counts("tickets", [TICKET | {"subject": "Old", "updated": "2026-11-01"}]) == (0, 0, 1)


def test_a_ticket_made_here_is_never_overwritten(load, clock):
    now = {"created_at": clock(), "updated_at": clock()}
    counters = dict.fromkeys(("last_seq", "asked_seq", "answered_seq"), 0)
    chat = {"id": "c1", "channel": "chat", "status": "bot", "phase": "greet", "state": {}, "factors": []}
    with load.wiring.database.writing() as db:
        db.execute(conversations.insert(), chat | counters | now)
        tickets.add(db, Ticket(number=42, summary="Ours", conversation_id="c1", **now))
    assert "a ticket made here has the same number: 1" in str(
        load("tickets", [TICKET | {"status": "solved"}])
    )
    assert load.table("tickets", "summary status") == [("Ours", "open")]
    assert load.table("ticket_notes", "text") == []


def test_our_own_export_comes_back_unchanged(tmp_path):
    run("init", desk := tmp_path / "desk")
    for name, options in (("a.csv", []), ("a.jsonl", ["--json"])):
        (tmp_path / name).write_text(run("export", desk, "tickets", *options).stdout, encoding="utf-8")
        assert "Tickets: 0 added, 0 updated" in run("import", desk, "tickets", tmp_path / name).stdout
