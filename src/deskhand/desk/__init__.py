"""A desk as its users see it. `engine.py` wires the parts together."""

import asyncio
import os
import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, Unpack

from sqlalchemy import Connection

from deskhand.brains.local.learning import Articles
from deskhand.brains.local.triage import Triage
from deskhand.config import Settings, check, read_environment
from deskhand.core import conversations, customers, events
from deskhand.core.customers import Caller, Customer
from deskhand.core.events import Event
from deskhand.core.guarding import Guard
from deskhand.core.identity import pins
from deskhand.core.message import Message
from deskhand.core.records import Turn
from deskhand.core.steps import Brain
from deskhand.core.tools import Tool
from deskhand.core.wiring import Clock, Wiring, utc_now
from deskhand.desk.engine import Engine, Makings
from deskhand.desk.plugs import Plugs, checked_plugs, plugs_among
from deskhand.folder import Folder
from deskhand.knowledge.embedding import Progress, no_progress
from deskhand.knowledge.examples import Examples


class Desk:
    """A customer-service desk. `async with` runs its timers and jobs, and closes its database.

    Its methods are public. `engine` and `wiring` are for Deskhand's other packages, and may change.
    """

    def __init__(
        self,
        settings: Mapping[str, Any] | Settings | None = None,
        *,
        articles: Articles | None = None,
        examples: Examples = (),
        tools: Sequence[Tool] = (),
        guards: Sequence[Guard] = (),
        brain: Brain | None = None,
        clock: Clock = utc_now,
        folder: Path | None = None,
        cache: Path | None = None,
        outbox: Path | None = None,
        secrets: Mapping[str, str | None] = os.environ,
        progress: Progress = no_progress,
        **plugs: Unpack[Plugs],
    ) -> None:
        """A desk from code. `settings` has the form of desk.toml; the database is in memory by default."""
        checked = settings if isinstance(settings, Settings) else check(Settings, settings or {}, "settings")
        makings = Makings(
            articles={} if articles is None else articles,
            examples=examples,
            tools=tools,
            guards=guards,
            brain=brain,
            plugs=checked_plugs(plugs),
            clock=clock,
            folder=Folder(Path(folder)) if folder else None,
            cache=cache,
            outbox=outbox,
            secrets=secrets,
            progress=progress,
        )
        self.engine = Engine(checked, makings)

    @classmethod
    def open(
        cls,
        folder: str | os.PathLike[str],
        *,
        articles: Articles | None = None,
        tools: Sequence[Tool] = (),
        guards: Sequence[Guard] = (),
        brain: Brain | None = None,
        clock: Clock = utc_now,
        progress: Progress = no_progress,
        **plugs: Unpack[Plugs],
    ) -> Self:
        """The desk in a folder. `tools` join those of tools.py, and the other arguments replace its own."""
        home = Folder(Path(folder).absolute())
        settings, defined = home.settings(), home.definitions()
        return cls(
            settings,
            articles=home.knowledge if articles is None else articles,
            examples=home.examples if home.examples.exists() else (),
            tools=[*(each for each in defined.values() if isinstance(each, Tool)), *tools],
            guards=[*(each for each in defined.values() if isinstance(each, Guard)), *guards],
            brain=brain,
            folder=home.path,
            clock=clock,
            cache=home.cache,
            outbox=home.outbox,
            secrets=read_environment(home.path),
            progress=progress,
            **plugs_among(defined) | checked_plugs(plugs),
        )

    @property
    def wiring(self) -> Wiring:
        return self.engine.wiring

    async def __aenter__(self) -> Self:
        await self.engine.start()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.engine.stop()

    async def chat(
        self,
        text: str,
        *,
        conversation: str | None = None,
        caller: Caller | None = None,
        key: str | None = None,
    ) -> Turn:
        """Answers a message. Sent again with the same `key`, it gets the same turn and causes nothing."""
        message = Message(text, uuid.uuid4().hex if conversation is None else conversation, caller, key)
        return await self.engine.answer(message)

    async def triage(self, text: str) -> Triage:
        """Says what should become of a message, and changes nothing."""
        await self.engine.toolbox.connect()
        return await self.engine.brains.triage(text)

    async def history(
        self, conversation: str, *, caller: Caller | None = None, after: int = 0
    ) -> list[Event]:
        """What the customer may see of a conversation, from the event after the one with `seq` `after`."""

        def read(db: Connection) -> list[Event]:
            if found := conversations.find(db, conversation):
                conversations.check_owner(found, customers.identify(db, self.wiring.customers, caller))
            return events.public(db, conversation, after) if found else []

        return await self.wiring.database.read(read)

    async def conversations(self, caller: Caller, *, limit: int = 50) -> list[str]:
        """The ids of a signed-in customer's conversations, the latest first."""

        def read(db: Connection) -> list[str]:
            customer = customers.identify(db, self.wiring.customers, caller)
            return [each.id for each in conversations.owned_by(db, customer, limit)] if customer else []

        return await self.wiring.database.read(read)

    async def save_customer(self, customer: Customer) -> None:
        await self.wiring.database.write(partial(customers.save, customer=customer))

    async def set_pin(self, customer_id: str, pin: str) -> None:
        pin_hash = await asyncio.to_thread(pins.hash_pin, pin)
        await self.wiring.database.write(partial(pins.save, customer_id=customer_id, pin_hash=pin_hash))

    async def prepare(self) -> None:
        """Loads the model and learns the articles and examples now, instead of at the first message."""
        await self.engine.sorter()
        await asyncio.to_thread(self.wiring.guards.prepare)
        await self.engine.brains.warm_up()
        self.engine.stand_by()

    async def run_due(self) -> None:
        """Runs the timers and the jobs that are due. Within `async with`, this happens by itself."""
        await self.engine.worker.run_due()
