"""A conversation that has not come to anything yet. It is read from Redis, and written back, whole."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Self

from sqlalchemy import Table

from deskhand.store import schema
from deskhand.store.conversations.protocol import PUBLIC, ConversationStore, Row


@dataclass
class Passing:
    conversation: Row | None = None
    log: list[Row] = field(default_factory=list)
    turns: list[Row] = field(default_factory=list)
    has_changed: bool = False

    @classmethod
    def load(cls, stored: bytes) -> Self:
        conversation, log, turns = json.loads(stored)
        return cls(
            _restored(conversation, schema.conversations),
            [_restored(event, schema.events) for event in log],
            [_restored(turn, schema.turns) for turn in turns],
        )

    def dump(self) -> str:
        return json.dumps([self.conversation, self.log, self.turns], default=datetime.isoformat)

    def copy_to(self, other: ConversationStore) -> None:
        if self.conversation:
            other.add(self.conversation)
        for event in self.log:
            other.append(event)
        for turn in self.turns:
            other.record(turn, again=False)

    def row(self) -> Row | None:
        return self.conversation

    def add(self, row: Row) -> None:
        self.save(row)

    def save(self, row: Row) -> None:
        self.conversation, self.has_changed = dict(row), True

    def append(self, event: Row) -> None:
        self.log, self.has_changed = [*self.log, dict(event)], True

    def events(self, after: int, *, only_public: bool) -> Sequence[Row]:
        later = (event for event in self.log if event["seq"] > after)
        return [event for event in later if event["visibility"] == PUBLIC or not only_public]

    def delivered(self, key: str) -> int | None:
        return next((event["seq"] for event in self.log if event["delivery_key"] == key), None)

    def record(self, turn: Row, *, again: bool) -> None:
        others = [each for each in self.turns if each["answered_seq"] != turn["answered_seq"]]
        self.turns, self.has_changed = [*others, dict(turn)], True

    def answering(self, seq: int) -> Row:
        return next(turn for turn in self.turns if turn["answered_seq"] >= seq)


def _restored(row: dict[str, Any], table: Table) -> Row:
    """A column that was added after the row was written is empty, as it would be in SQL."""
    whole = {name: row.get(name) for name in table.c.keys()}  # noqa: SIM118 (it is no dict)
    for name, value in whole.items():
        if value and isinstance(table.c[name].type, schema.Moment):
            whole[name] = datetime.fromisoformat(value).astimezone(UTC)
    return whole
