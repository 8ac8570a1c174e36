"""Checks that the audit trail is as it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, select

from deskhand.core import audit
from deskhand.errors import DeskhandError, InputError
from deskhand.store import chain, schema

_AT_ONCE = 2000
_ENTRY = schema.audit.c


class Tampered(DeskhandError):
    def __init__(self, how: str) -> None:
        super().__init__(f"The audit trail has been tampered with: {how}.")


@dataclass(frozen=True)
class Head:
    """An entry's digest vouches for it and for all before it."""

    id: int
    digest: str

    @classmethod
    def read(cls, written: str) -> "Head":
        if not (found := re.fullmatch(r"([0-9]{1,18}):([0-9a-f]{64})", written.strip().lower())):
            raise InputError("Give the head as it was printed: a number, a colon and 64 letters and digits.")
        return cls(int(found[1]), found[2])

    def __str__(self) -> str:
        return f"{self.id}:{self.digest}"


def verify(db: Connection, noted: Head | None = None) -> Head | None:
    """Gives the present head, or None for an empty trail. Entries may be added meanwhile."""
    head, has_met_noted = None, False
    unexplained: dict[int, int] = {}
    for entry in _in_order(db):
        _check(entry, head)
        if entry["erased_in"] is not None:
            unexplained.setdefault(entry["erased_in"], entry["id"])
        if entry["event"] == audit.ERASED:
            if entry["rule"] != audit.receipt(db, entry["id"]):
                raise Tampered(f"the entries that erasure {entry['id']} emptied are not as it left them")
            unexplained.pop(entry["id"], None)
        head = Head(entry["id"], entry["digest"])
        has_met_noted |= head == noted
    if unexplained:
        raise Tampered(f"entry {min(unexplained.values())} was emptied, and no erasure accounts for it")
    if noted and not has_met_noted:
        is_short = head is None or head.id < noted.id
        how = f"it ends before entry {noted.id}" if is_short else f"it was rewritten up to entry {noted.id}"
        raise Tampered(f"{how}, which you noted. Restoring a backup from before then has the same effect")
    return head


def _check(entry: chain.Entry, before: Head | None) -> None:
    if entry["at"] is None or entry["digest"] != chain.digest_of(entry, before.digest if before else ""):
        if entry["id"] > (before.id if before else 0) + 1:
            raise Tampered(f"what came just before entry {entry['id']} is missing")
        raise Tampered(f"entry {entry['id']} was changed, moved or put in")
    if entry["erased_in"] is None and entry["seal"] != chain.seal_of(entry):
        raise Tampered(f"entry {entry['id']} was changed")


def _in_order(db: Connection) -> Iterator[chain.Entry]:
    page = first = select(schema.audit).order_by(_ENTRY.id).limit(_AT_ONCE)
    try:
        while entries := db.execute(page).mappings().all():
            yield from entries
            page = first.where(_ENTRY.id > entries[-1]["id"])
    except (ValueError, TypeError):
        raise Tampered("an entry's time is not a time") from None
