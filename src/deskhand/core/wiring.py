"""The parts of a desk that the core works with."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import Connection

from deskhand.config import Settings
from deskhand.core.agents import Agent, tools_of
from deskhand.core.context import Context
from deskhand.core.customers import Customer, Customers, OwnCustomers
from deskhand.core.guarding import Guards
from deskhand.core.mail import Mailer
from deskhand.core.monitor import Monitor
from deskhand.core.state import State
from deskhand.core.tools import Tool
from deskhand.language import Language, Languages, Words
from deskhand.store import Database

T = TypeVar("T")

Clock = Callable[[], datetime]

Handler = Callable[["Wiring", str], Awaitable[None]]
"""Does one kind of job for a record's id. It may run again after a failure or a crash."""

Owns = Callable[[Connection, Customer, str], bool]
"""Whether a number is that of one of a customer's records, and therefore no PIN."""


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, kw_only=True)
class Wiring:
    settings: Settings
    languages: Languages

    language: Language
    """The one being spoken."""

    guards: Guards
    database: Database
    agents: Mapping[str, Agent]
    clock: Clock
    customers: Customers
    mailer: Mailer | None
    handlers: Mapping[str, Handler]
    services: Mapping[type, Any]
    owns: Owns | None
    monitor: Monitor

    @property
    def tools(self) -> dict[str, Tool]:
        return tools_of(self.agents.values())

    def context(self, conversation: str, customer: Customer | None, state: State, **more: Any) -> Context:
        now = self.clock()
        more.setdefault("asked_at", now)
        return Context(
            conversation=conversation,
            customer=customer,
            now=now,
            settings=self.settings,
            languages=self.languages,
            language=self.language,
            state=state,
            database=self.database,
            services=self.services,
            **more,
        )

    def say(self, *words: Words | None) -> str:
        return " ".join(self.language.phrasebook.say(each) for each in words if each)

    def note(self, *words: Words | None) -> str:
        """The same for staff, who read the desk's own language."""
        return self.speaking(None).say(*words)

    def speaking(self, code: str | None) -> "Wiring":
        """The same parts in another language. None is the desk's own."""
        language = self.languages[code]
        return self if language is self.language else replace(self, language=language)

    async def glance_with_customers(self, work: Callable[[Connection], T]) -> T:
        return await (self.database.glance if self._has_own_customers else self.database.read)(work)

    async def jot_with_customers(self, work: Callable[[Connection], T], only: str | None = None) -> T:
        return await (self.database.jot if self._has_own_customers else self.database.write)(work, only)

    @property
    def _has_own_customers(self) -> bool:
        """An application's own may be slow to look up, so work that does that gets a thread."""
        return isinstance(self.customers, OwnCustomers)
