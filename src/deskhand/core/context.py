"""What a tool is told. None of it comes from a brain."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Connection

from deskhand.config import Settings
from deskhand.core.customers import Customer
from deskhand.core.state import State
from deskhand.language import Language, Languages, Words
from deskhand.store import Database

Service = TypeVar("Service")
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Context:
    conversation: str
    customer: Customer | None
    """The verified customer. Never None in a tool that is declared `verified=True`."""

    now: datetime

    asked_at: datetime
    """When the customer asked. Deadlines go by this, so that a slow approval costs them nothing."""

    settings: Settings
    languages: Languages

    language: Language
    """The customer's."""

    state: State
    database: Database
    services: Mapping[type, Any]
    roles: Collection[str] = ()

    sender: str | None = None
    """On e-mail, the address that wrote and that replies go to. Anybody could have forged it."""

    heard: Sequence[str] = ()
    """The customer's latest messages as they typed them, the newest first."""

    request: str = ""
    """What the call is for: all that the customer has said since the last reply, or one part of that."""

    idempotency_key: str = ""
    """The action's id. Pass it to outside services, so that they can tell a retry from a new request."""

    trace: Callable[[str], None] = lambda line: None
    """Adds a line to the turn's decisions, which staff and `--verbose` show."""

    scratch: dict[Any, Any] = field(default_factory=dict)
    """What tools have worked out in this turn, and need not work out again. It is not stored."""

    @property
    def memory(self) -> dict[str, Any]:
        """JSON values that tools keep for the length of the conversation."""
        return self.state.memory

    def reading(self) -> AbstractContextManager[Connection]:
        return self.database.reading()

    def service(self, kind: type[Service]) -> Service:
        """What a skill was wired with."""
        found: Service = self.services[kind]
        return found

    def say(self, *words: Words | None) -> str:
        """Some phrases as one text, in this conversation's language."""
        return " ".join(self.language.phrasebook.say(each, self.state.said) for each in words if each)

    def note(self, *words: Words | None) -> str:
        """The same for staff, who read the desk's own language."""
        return " ".join(self.languages.own.phrasebook.say(each) for each in words if each)

    def within(self, db: Connection) -> "Tx":
        return Tx(**vars(self), db=db)


@dataclass(frozen=True, kw_only=True)
class Tx(Context):
    """An action's context. What it writes to `db` commits together with the receipt, or not at all."""

    db: Connection

    def reading(self) -> AbstractContextManager[Connection]:
        return nullcontext(self.db)


def once_a_turn(ctx: Context, key: Hashable, work: Callable[[], T]) -> T:
    """What `work` gives. The key must hold all that it depends on and that a turn can change."""
    if key not in ctx.scratch:
        ctx.scratch[key] = work()
    found: T = ctx.scratch[key]
    return found
