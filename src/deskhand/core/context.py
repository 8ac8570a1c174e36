"""What a tool is told. None of it comes from a brain."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from deskhand.config import Settings
from deskhand.core.customers import Customer
from deskhand.core.state import State
from deskhand.language import Language, Words
from deskhand.store import Database


@dataclass(frozen=True)
class Context:
    conversation: str
    customer: Customer | None
    """The verified customer. Never None in a tool that is declared `verified=True`."""

    now: datetime
    settings: Settings
    language: Language
    state: State
    database: Database

    idempotency_key: str = ""
    """The action's id. Pass it to outside services, so that they can tell a retry from a new request."""

    @property
    def memory(self) -> dict[str, Any]:
        """JSON values that tools keep for the length of the conversation."""
        return self.state.memory

    def reading(self) -> AbstractContextManager[Connection]:
        return self.database.reading()

    def say(self, *words: Words | None) -> str:
        """Some phrases as one text, in this conversation's language."""
        return " ".join(self.language.phrasebook.say(each, self.state.said) for each in words if each)


@dataclass(frozen=True, kw_only=True)
class Tx(Context):
    """An action's context. What it writes to `db` commits together with the receipt, or not at all."""

    db: Connection

    def reading(self) -> AbstractContextManager[Connection]:
        return nullcontext(self.db)
