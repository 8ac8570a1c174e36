"""Imports tickets from another help desk."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from deskhand.config import Priority
from deskhand.core.tickets import Ticket, number_in, ticket_id
from deskhand.errors import InputError
from deskhand.language.text import printable
from deskhand.office.imports import erased, people
from deskhand.office.imports.directory import Directory
from deskhand.office.imports.job import Job
from deskhand.office.imports.records import Entry, Record, columns, meanings
from deskhand.office.imports.saving import insert, upsert
from deskhand.sheets import Layout
from deskhand.store.schema import ticket_notes, tickets

LAYOUT = Layout(
    columns(
        id="ticket id, ticket number, ticket no, ticket, number, case number, case id",
        summary="subject, title, issue, problem",
        notes="description, body, message, details, comments, text",
        status="ticket status, state",
        priority="urgency",
        team="group, department, queue",
        topic="category",
        customer_id="user id",
        customer="",
        contact="email, email address, customer email, requester email, contact email",
        created_at="created, created time, created on, date created, date, opened, opened at, requested",
        updated_at="updated, last updated, last update time, updated on, modified",
    ),
    required=["id"],
)

_STATUSES = meanings(
    {
        "open": "open, new, in progress, assigned, reopened, active, escalated",
        "pending": "pending, waiting, hold, on hold, snoozed, waiting on customer, waiting on third party",
        "resolved": "resolved, closed, solved, done, complete, completed",
    }
)
_PRIORITIES = {priority.value: priority for priority in Priority} | meanings(
    {Priority.MEDIUM: "normal", Priority.URGENT: "critical"}
)
_FIELDS = [column.name for column in tickets.c if column.name != "id"]


def read(job: Job) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for record in job.records():
        with job.at(record.line):
            if (number := number_in(record.code("id"))) is None:
                raise record.fault("id", "is not a ticket's number, such as 1042 or TKT-1042.")
            _take(record, number, found.setdefault(ticket_id(number), Entry(record.line)))
    return found


def save(db: Connection, job: Job, entries: dict[str, Entry]) -> None:
    directory = Directory(db)
    new_notes: list[dict[str, Any]] = []
    notes: defaultdict[str, list[str]] = defaultdict(list)
    for key, text in db.execute(select(ticket_notes.c.ticket_id, ticket_notes.c.text)):
        notes[key].append(text)

    def merge(key: str, entry: Entry, old: RowMapping | None) -> dict[str, Any]:
        if old and old["conversation_id"]:
            if entry.values.get("summary", old["summary"]) != old["summary"]:
                job.report.note("Passed over, since a ticket made here has the same number", entry.line)
            return dict(old)
        added = [text for text in entry.values.get("notes", ()) if text not in notes[key]]
        row = _updated(job, entry, directory, old, bool(added)) if old else _new(job, entry, directory)
        new_notes.extend({"ticket_id": key, "text": text, "created_at": row["updated_at"]} for text in added)
        return {"id": key} | row

    upsert(db, job, tickets, erased.others(db, job, entries, tickets.c.id, "created_at"), merge)
    insert(db, ticket_notes, new_notes)


def _take(record: Record, number: int, entry: Entry) -> None:
    listed = record.structure("notes")
    notes = [record["notes"]] if listed is None else [printable(str(note)).strip() for note in listed]
    notes = [note for note in notes if note]
    customer_id, email, _ = people.customer_column(record)
    # In our own export, a contact may be what an unverified visitor typed, and proves no ownership.
    if "@" in record["contact"] and not record.header.has("conversation"):
        email = email or record.email("contact")
    entry.add(
        number=number,
        summary=printable(record["summary"]) or (notes.pop(0) if notes and listed is None else ""),
        notes=notes or None,
        status=record.choice("status", _STATUSES, "open, pending or resolved"),
        priority=record.choice("priority", _PRIORITIES, "low, medium, high or urgent"),
        team=record.text("team"),
        topic=record.text("topic"),
        customer_id=record.code("customer_id") or customer_id,
        email=email,
        contact=record.code("contact"),
        created_at=record.moment("created_at"),
        updated_at=record.moment("updated_at"),
    )


def _given(entry: Entry, directory: Directory) -> dict[str, Any]:
    given = entry.only(_FIELDS)
    if "email" in entry.values and "customer_id" not in given:
        given["customer_id"] = directory.id_for(entry.values["email"])
    return given


def _new(job: Job, entry: Entry, directory: Directory) -> dict[str, Any]:
    given = _given(entry, directory)
    if "summary" not in given:
        raise InputError("a new ticket needs a summary.")
    opened = given.get("created_at") or given.get("updated_at") or job.now
    given = {"created_at": opened, "updated_at": opened} | given
    return vars(Ticket(**given))


def _updated(job: Job, entry: Entry, directory: Directory, old: RowMapping, noted: bool) -> dict[str, Any]:
    stored, given = {name: old[name] for name in _FIELDS}, _given(entry, directory)
    resolved = "resolved" in (old["status"], given.get("status"))
    changed_at = given.pop("updated_at", None)
    if changed_at and changed_at < old["updated_at"]:
        given = {name: value for name, value in given.items() if old[name] is None}
    row = stored | given | ({"status": "resolved"} if resolved else {})
    if changed_at and changed_at > old["updated_at"]:
        return row | {"updated_at": changed_at}
    return row | {"updated_at": job.now} if noted or row != stored else row
