"""The one place where a desk's parts are wired together, from a folder or from code."""

import asyncio
import copy
import os
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection

from deskhand.brains.choice import Brains
from deskhand.brains.llm import steering
from deskhand.brains.local.learning import Articles, Sorters
from deskhand.brains.local.sorter import Sorter
from deskhand.brains.local.triage import Triage
from deskhand.config import Settings, check, read_environment
from deskhand.config.channels import ChannelSettings
from deskhand.connectors import lineup, traces
from deskhand.connectors.connector import Connector
from deskhand.connectors.help_desk.mirror import own_help_desk
from deskhand.connectors.help_desk.protocol import HelpDesk
from deskhand.connectors.mail.outbox import Outbox
from deskhand.connectors.mail.smtp import Smtp
from deskhand.connectors.mcp.servers import Servers
from deskhand.core import conversations, customers, events, letters, unanswered
from deskhand.core.agents import build_agents
from deskhand.core.customers import Caller, Customer, Customers, OwnCustomers
from deskhand.core.events import Event
from deskhand.core.guarding import Guard, Guards
from deskhand.core.identity import codes, pins
from deskhand.core.mail import Mailer, replies
from deskhand.core.message import Message
from deskhand.core.monitor import Monitor
from deskhand.core.news import Listeners
from deskhand.core.phases import check_phases
from deskhand.core.records import Turn
from deskhand.core.replica import Replica
from deskhand.core.steps import Brain
from deskhand.core.tools import Tool
from deskhand.core.turn import take_turn
from deskhand.core.wiring import Clock, Handler, Wiring, utc_now
from deskhand.core.worker import Worker
from deskhand.edits import ARTICLES, EXAMPLES, TESTS, Edits
from deskhand.errors import SetupError
from deskhand.folder import Folder
from deskhand.forgetting import retention
from deskhand.guards.lineup import line_up
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import Progress, no_progress
from deskhand.knowledge.examples import Examples
from deskhand.language import Language, Languages
from deskhand.skills import support
from deskhand.skills.restaurant import toolset as restaurant
from deskhand.skills.restaurant.point_of_sale import EVENT_JOB, PointOfSale, send_event
from deskhand.skills.restaurant.service import Menus
from deskhand.skills.restaurant.steps import OrderSteps
from deskhand.skills.shop import payouts, references
from deskhand.skills.shop import toolset as shop
from deskhand.skills.shop.orders import Orders, OwnOrders
from deskhand.skills.shop.products import OwnProducts, Products
from deskhand.skills.shop.service import Payments, Shop
from deskhand.store import IN_MEMORY, Database, open_database

_SKILLS = {"support": support.TOOLS, "shop": shop.TOOLS, "restaurant": restaurant.TOOLS}
_HANDLERS = {
    letters.JOB: letters.send_stored,
    replies.JOB: replies.send,
    codes.JOB: codes.send,
    payouts.JOB: payouts.send,
    EVENT_JOB: send_event,
}
_PLUGS: dict[str, type] = {
    "customers": Customers,
    "orders": Orders,
    "payments": Payments,
    "order_steps": OrderSteps,
    "point_of_sale": PointOfSale,
    "help_desk": HelpDesk,
}


class Desk:
    """A customer-service desk. `async with` runs its timers and jobs, and closes its database."""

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
        customers: Customers | None = None,
        orders: Orders | None = None,
        payments: Payments | None = None,
        order_steps: OrderSteps | None = None,
        point_of_sale: PointOfSale | None = None,
        help_desk: HelpDesk | None = None,
        folder: Path | None = None,
        cache: Path | None = None,
        outbox: Path | None = None,
        secrets: Mapping[str, str | None] = os.environ,
        progress: Progress = no_progress,
    ) -> None:
        """A desk from code. `settings` has the form of desk.toml; the database is in memory by default."""
        checked = settings if isinstance(settings, Settings) else check(Settings, settings or {}, "settings")
        for each in tools:
            if not isinstance(each, Tool):
                raise SetupError(f"{each!r} is not a tool. Decorate it with @tool or @action.")
        home = Folder(Path(folder)) if folder else None
        self.folder, self.secrets = home, secrets
        languages = Languages(checked, home.languages if home else None)
        self._tools = [*(each for skill in checked.skills for each in _SKILLS[skill]), *tools]
        self._agents = build_agents(self._tools, checked, common=support.TOOLS, is_all=not checked.mcp)
        check_phases(checked)
        self.servers = Servers(
            checked, folder, secrets, cache, taken=[*(each.name for each in self._tools), *steering.ALL]
        )
        self.connectors = lineup.connect(checked, secrets) + ([own_help_desk(help_desk)] if help_desk else [])
        self._handlers = _HANDLERS | {
            kind: do for each in self.connectors for kind, do in each.handlers.items()
        }
        plugs: dict[str, object] = {
            "customers": customers,
            "orders": orders,
            "payments": payments,
            "order_steps": order_steps,
            "point_of_sale": point_of_sale,
            "help_desk": help_desk,
        }
        self._discovered: Sequence[Tool] | None = None
        self.wiring = Wiring(
            settings=checked,
            languages=languages,
            language=languages.own,
            guards=Guards(
                line_up(checked, guards, languages, lambda: self._sorters.embedder(), Cache(cache), folder)
            ),
            database=open_database(checked),
            agents=self._agents,
            clock=clock,
            mailer=_mailer(checked, outbox, secrets),
            handlers=self._handlers,
            monitor=Monitor(traces.sent_to(url) if (url := checked.monitoring.traces_url) else None),
            **_records(
                checked, Menus(self._is_word), self.connectors, **lineup.plugs_with(self.connectors, plugs)
            ),
        )
        self._sorters: Sorters = Sorters(
            self.wiring, {} if articles is None else articles, examples, Cache(cache), progress
        )
        self.edits = Edits(self.wiring.database, self._places())
        self._chores: list[asyncio.Task[None]] = []
        self._brain = brain
        self.brains = Brains(self.wiring, self._sorters, secrets, home.prompts if home else None)
        self._is_rehearsal = False
        self._worker = Worker(self.wiring)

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
        customers: Customers | None = None,
        orders: Orders | None = None,
        payments: Payments | None = None,
        order_steps: OrderSteps | None = None,
        point_of_sale: PointOfSale | None = None,
        help_desk: HelpDesk | None = None,
        progress: Progress = no_progress,
    ) -> Self:
        """The desk in a folder. `tools` join those of tools.py, and the other arguments replace its own."""
        home = Folder(Path(folder).absolute())
        settings, defined = home.settings(), home.definitions()
        plugs: dict[str, Any] = {
            name: defined[name] for name, kind in _PLUGS.items() if isinstance(defined.get(name), kind)
        }
        given: dict[str, Any] = {
            "customers": customers,
            "orders": orders,
            "payments": payments,
            "order_steps": order_steps,
            "point_of_sale": point_of_sale,
            "help_desk": help_desk,
        }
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
            **plugs | {name: plug for name, plug in given.items() if plug is not None},
        )

    async def __aenter__(self) -> Self:
        await self.connect()
        self._worker.start()
        if self.wiring.database.backend.is_shared:
            await self.wiring.database.read(self.edits.catch_up)
            self._chores.append(asyncio.create_task(self.edits.follow(self._learn_edit)))
        if self.wiring.settings.retention.model_fields_set and not self._is_rehearsal:
            self._chores.append(asyncio.create_task(retention.keep_up(self.wiring)))
        return self

    async def __aexit__(self, *error: object) -> None:
        while self._chores:
            self._chores.pop().cancel()
        await self._worker.stop()
        self.wiring.database.close()
        if not self._is_rehearsal:
            await self.disconnect()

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
        return await self.answer(message)

    async def answer(self, message: Message) -> Turn:
        return await take_turn(self.wiring, await self._ready_brain(), message)

    async def triage(self, text: str) -> Triage:
        """Says what should become of a message, and changes nothing."""
        await self.connect()
        return await self.brains.triage(text)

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
        await self.sorter()
        await asyncio.to_thread(self.wiring.guards.prepare)
        await self.brains.warm_up()
        self.stand_by()

    def stand_by(self) -> None:
        """Has this process finish turns that a crash has cut off. One that only runs a command should not."""

        async def finish(wiring: Wiring, conversation: str) -> None:
            await unanswered.finish(wiring, await self._ready_brain(), conversation)

        self.take_on(unanswered.JOB, finish)

    @property
    def sorters(self) -> Sorters:
        """What the desk learns from, for those who add to it while the desk runs."""
        return self._sorters

    async def run_due(self) -> None:
        """Runs the timers and the jobs that are due. Within `async with`, this happens by itself."""
        await self._worker.run_due()

    def take_on(self, kind: str, handler: Handler) -> None:
        """Has this process run a kind of job that others with the same database leave alone."""
        self._handlers[kind] = handler

    async def catch_up(self) -> None:
        await self._worker.catch_up()

    async def sorter(self, language: Language | None = None) -> Sorter:
        # Not before it is needed: staff commands and exports never pay for the model.
        await self.connect()
        return await self._sorters.of(language or self.wiring.language)

    async def connect(self) -> None:
        """Gives the agents the tools of the MCP servers that have answered."""
        if self.wiring.settings.mcp and (found := await self.servers.tools()) is not self._discovered:
            # A name is checked at the start. A tool that a server drops later must not stop the desk.
            is_all = self._discovered is None and not self.servers.faults
            self._agents.update(
                build_agents(
                    [*self._tools, *found], self.wiring.settings, common=support.TOOLS, is_all=is_all
                )
            )
            self._discovered = found

    async def disconnect(self) -> None:
        await self.servers.close()
        await self.brains.close()
        await asyncio.to_thread(self.wiring.monitor.flush)

    def rehearsal(self, clock: Clock, mailer: Mailer) -> Self:
        """The same desk on an empty database in memory, cut off from real records, mail and money."""
        # The steps are the desk's rules, and so stay, as its tools do.
        twin, steps = copy.copy(self), self.wiring.services[OrderSteps]
        records = _records(self.wiring.settings, Menus(self._is_word), (), order_steps=steps)
        settings = self.wiring.settings.model_copy(update={"channels": ChannelSettings()})
        twin.wiring = replace(
            self.wiring,
            settings=settings,
            database=Database(IN_MEMORY),
            clock=clock,
            mailer=mailer,
            monitor=Monitor(),
            **records,
        )
        twin._worker, twin._chores, twin._is_rehearsal = Worker(twin.wiring), [], True
        return twin

    def _places(self) -> dict[str, Path | None]:
        examples = self._sorters.examples_file
        return {
            ARTICLES: self._sorters.articles_folder,
            TESTS: self.folder.tests if self.folder else None,
            EXAMPLES: examples.parent if examples else None,  # Last, since the others may lie within it.
        }

    async def _learn_edit(self, place: str) -> None:
        if place == ARTICLES:
            await self._sorters.reread_articles()
        elif place == EXAMPLES:
            await self._sorters.relearn_topics()

    async def _ready_brain(self) -> Brain:
        await (self.connect() if self._brain else self.sorter())
        return self._brain or self.brains.chosen

    def _is_word(self, word: str) -> bool:
        embedder = self._sorters.embedder()
        return embedder is not None and embedder.knows(word)


def _mailer(settings: Settings, outbox: Path | None, secrets: Mapping[str, str | None]) -> Mailer | None:
    if settings.mail.host:
        return Smtp(settings, secrets)
    return Outbox(Path(outbox), settings) if outbox else None


def _records(
    settings: Settings, menus: Menus, connectors: Sequence[Connector], **plugs: Any
) -> dict[str, Any]:
    """Wires in where records are kept: the desk's own tables, unless others are given."""
    for name, plug in plugs.items():
        if name in _PLUGS and plug is not None and not isinstance(plug, _PLUGS[name]):
            raise SetupError(f"{name}: {plug!r} lacks a method of deskhand.{_PLUGS[name].__name__}.")
    store = Shop(
        plugs.get("customers") or OwnCustomers(), plugs.get("orders") or OwnOrders(), plugs.get("payments")
    )
    owns = partial(references.owns, store) if "shop" in settings.skills else None
    services = {
        Shop: store,
        Products: plugs.get("products") or OwnProducts(),
        Replica: plugs.get("replica"),
        Menus: menus,
        OrderSteps: plugs.get("order_steps") or OrderSteps(),
        PointOfSale: plugs.get("point_of_sale"),
        Listeners: Listeners(each.listener for each in connectors if each.listener),
    }
    return {"customers": store.customers, "services": services, "owns": owns}
