"""How each audit entry is tied to all before it. Stored trails depend on this, so it can never change.

Whom an entry is about goes into the chain only as a salted `seal`. Erasure drops those columns and the
salt, and the chain still holds.
"""

import hashlib
import json
import secrets
from collections.abc import Iterable, Mapping
from datetime import UTC
from typing import Any

Entry = Mapping[Any, Any]

ERASABLE = ("customer_id", "conversation_id", "record")
_LASTING = ("id", "event", "actor", "action_id", "tool", "amount", "currency", "rule", "seal")


def link(entry: Entry, before: str) -> dict[str, str]:
    """The columns that tie an entry to the digest of the one before it."""
    salt = secrets.token_hex(16)
    sealed = {"salt": salt, "seal": seal_of({**entry, "salt": salt})}
    return sealed | {"digest": digest_of({**entry, **sealed}, before)}


def seal_of(entry: Entry) -> str:
    return _hash(entry.get(name) for name in ("salt", *ERASABLE))


def digest_of(entry: Entry, before: str) -> str:
    return _hash([before, entry["at"].astimezone(UTC).isoformat(), *map(entry.get, _LASTING)])


def receipt_for(emptied: Iterable[Entry]) -> str:
    """What an erasure's own entry says of those that it changed, so that no other change can pass for one."""
    return _hash(entry[name] for entry in emptied for name in ("id", "salt", *ERASABLE))


def _hash(values: Iterable[object]) -> str:
    listed = [None if value is None else str(value) for value in values]
    return hashlib.sha256(json.dumps(listed).encode()).hexdigest()
