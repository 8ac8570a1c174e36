"""Imports customers and their PINs."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from deskhand.core.customers import Customer, as_row
from deskhand.core.identity import pins
from deskhand.core.identity.hashes import matches
from deskhand.errors import InputError
from deskhand.office.imports import erased, people
from deskhand.office.imports.directory import Directory
from deskhand.office.imports.job import Job
from deskhand.office.imports.records import Entry, Record, columns
from deskhand.office.imports.saving import upsert
from deskhand.sheets import Layout
from deskhand.store import schema

LAYOUT = Layout(
    columns(
        id="customer id, user id, account id, customer number, customer no, account number",
        customer="",
        closed="account closed, is closed",
        pin="customer pin, support pin",
    )
    | people.person_columns()
    | people.address_columns("", "default", "default address", "billing", "shipping")
    | {"phone": people.headings("phone, phone number, telephone, tel, mobile", "", "billing")},
    required=["id or email or customer"],
)

_FIELDS = [field.name for field in fields(Customer) if field.name != "id"]


def read(job: Job) -> list[Entry]:
    found: dict[str, Entry] = {}
    for record in job.records():
        with job.at(record.line):
            _take(job, record, found)
    job.check()
    _hash_pins(job, [entry for entry in found.values() if "pin" in entry.values])
    return list(found.values())


def save(db: Connection, job: Job, entries: list[Entry]) -> None:
    directory = Directory(db)
    by_id = _by_id(job, directory, erased.other_customers(db, job, entries))
    replaced = directory.replace_stand_ins(db)
    unchanged: set[str] = set()

    def merge(key: str, entry: Entry, old: RowMapping | None) -> dict[str, Any]:
        if old is None and entry.values.keys() == {"id"}:
            # As in a footer that says "3 customers".
            raise InputError("a new customer needs more than an id.")
        kept = {name: old[name] for name in _FIELDS} if old else {}
        row = as_row(Customer(key, **kept | entry.only(_FIELDS)))
        if old and dict(old) == row:
            unchanged.add(key)
        return row

    upsert(db, job, schema.customers, by_id, merge)
    new_pins = {key: entry.values["pin_hash"] for key, entry in by_id.items() if "pin_hash" in entry.values}
    for key, pin_hash in new_pins.items():
        pins.save(db, key, pin_hash)
    changed_otherwise = len(unchanged & {*replaced, *new_pins})
    job.report.counts.update(updated=changed_otherwise, unchanged=-changed_otherwise)


def _take(job: Job, record: Record, found: dict[str, Entry]) -> None:
    customer_id, email, name = people.customer_column(record)
    customer_id, email = record.code("id") or customer_id, record.email() or email
    if not (key := customer_id or email):
        if not record.header.has("accepts email marketing"):
            raise InputError("it has neither an id nor an e-mail address.")
        # Shopify keeps customers who only ever gave a phone number.
        job.report.note("Passed over, having neither an id nor an e-mail address", record.line)
        return
    found.setdefault(key, Entry(record.line)).add(
        id=customer_id,
        email=email,
        name=people.name(record) or name,
        phone=record.code("phone"),
        address=people.address(record),
        # Only a yes is kept, so that no file reopens an account.
        closed=record.flag("closed") or None,
        pin=_pin(record),
    )


def _pin(record: Record) -> str:
    pin = record.code("pin")
    if pin.isdigit() and len(pin) < 4:
        raise InputError(
            "the PIN has fewer than 4 digits. If a spreadsheet dropped a leading zero, "
            "format the column as text and type it again."
        )
    if pin:
        pins.check_form(pin)
    return pin


def _by_id(job: Job, directory: Directory, entries: list[Entry]) -> dict[str, Entry]:
    by_id: dict[str, Entry] = {}
    listed = {entry.values.get("id") for entry in entries}
    # Those with an id come first, since the others may be the same people.
    for entry in sorted(entries, key=lambda entry: "id" not in entry.values):
        with job.at(entry.line):
            key, email = entry.values.get("id"), entry.values.get("email")
            if key is None or (key == email and key not in directory.ids):
                key = directory.id_for(entry.values["email"])
            elif email and email not in listed:
                directory.claim(email, key)
            same = by_id.setdefault(key, entry)
            same.add(**{name: value for name, value in entry.values.items() if name != "id"})
    return by_id


def _hash_pins(job: Job, entries: list[Entry]) -> None:
    """Adds the hash of each PIN that is not the one already stored. It is too slow for a transaction."""
    if not entries:
        return
    _warn_of_lost_zeros(job, entries)
    with job.wiring.database.reading() as db:
        by_id = _by_id(job, Directory(db), entries)
        stored = {row.customer_id: row.hash for row in db.execute(select(schema.pins))}
    job.check()

    def new_hash(key: str) -> str | None:
        pin = by_id[key].values["pin"]
        return None if key in stored and matches(stored[key], pin) else pins.hash_pin(pin)

    with ThreadPoolExecutor(4) as pool:
        for done, (entry, pin_hash) in enumerate(
            zip(by_id.values(), pool.map(new_hash, by_id), strict=True), 1
        ):
            entry.add(pin_hash=pin_hash)
            job.progress("Hashing PINs", done, len(by_id))


def _warn_of_lost_zeros(job: Job, entries: list[Entry]) -> None:
    given = [entry.values["pin"] for entry in entries]
    if not any(pin.startswith("0") for pin in given):
        longest = max(map(len, given))
        for entry in entries:
            if len(entry.values["pin"]) == longest - 1:
                job.report.note(
                    "PINs one digit short, as if a spreadsheet dropped a leading zero", entry.line
                )
