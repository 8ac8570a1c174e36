"""All that is kept about a person, to hand to them."""

from base64 import b64encode
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import ColumnElement, Connection, select

from deskhand.office import exports
from deskhand.office.exports import FOOD_ORDERS, KINDS
from deskhand.office.privacy import quotations
from deskhand.office.privacy.person import Person
from deskhand.store import schema
from deskhand.store.conversations import keep
from deskhand.store.tables.channels import drafts
from deskhand.store.tables.mail import mails
from deskhand.store.tables.visitors import attachments

_BY_CONVERSATION = {
    "actions": schema.actions.c["conversation_id", "tool", "status", "arguments", "result", "created_at"],
    "drafts": drafts.c["conversation_id", "text", "fate", "created_at"],
    "mail": mails.c["conversation_id", "address", "subject"],
    "attachments": attachments.c["conversation_id", "name", "media_type", "created_at", "content"],
}


def of(db: Connection, person: Person) -> dict[str, Any]:
    own = person.conversations - person.shared
    for each in own:
        keep(db, each)
    keys = {
        "orders": ("number", person.orders),
        "tickets": ("id", person.tickets),
        "conversations": ("id", own),
    }
    found: dict[str, Any] = {"customer": vars(person.customer)}
    for name in ("orders", "food_orders", "refunds", "tickets", "conversations", "feedback", "audit"):
        kind = KINDS.get(name, FOOD_ORDERS)
        column, values = keys.get(name, ("customer_id", person.names))
        theirs: ColumnElement[bool] = kind.table.c[column].in_(values)
        if name in ("food_orders", "feedback", "audit"):
            theirs |= kind.table.c.conversation_id.in_(own)
        found[name] = list(exports.rows_within(db, kind, theirs))
    for name, columns in _BY_CONVERSATION.items():
        rows = db.execute(select(*columns).where(columns.conversation_id.in_(own))).mappings()
        found[name] = [{key: _plain(value) for key, value in row.items()} for row in rows]
    found["quoted_in"] = [{"file": each.path, "text": each.text} for each in quotations.of(db, person)]
    return found | {"withheld_conversations": sorted(person.shared)}


def _plain(value: object) -> object:
    return b64encode(value).decode() if isinstance(value, bytes) else to_jsonable_python(value)
