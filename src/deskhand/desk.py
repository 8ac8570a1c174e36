"""The one place where a desk's parts are wired together, from a folder or from code."""

import asyncio
import copy
import logging
import os
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection

from deskhand.brains.local.brain import LocalBrain
from deskhand.brains.local.cues import Cues
from deskhand.brains.local.sorter import Sorter
from deskhand.brains.local.tone import Tone
from deskhand.brains.local.tool_picker import ToolPicker
from deskhand.brains.local.triage import Triage, triage
from deskhand.config import Settings, check
from deskhand.core import conversations, customers, events, upkeep
from deskhand.core.agents import LEAD, build_agents
from deskhand.core.context import Context
from deskhand.core.customers import Caller, Customer
from deskhand.core.events import Event
from deskhand.core.receive import Message
from deskhand.core.records import Turn
from deskhand.core.state import State
from deskhand.core.steps import Brain
from deskhand.core.tools import Tool
from deskhand.core.turn import take_turn
from deskhand.core.wiring import Clock, Wiring, utc_now
from deskhand.errors import SetupError, StorageError
from deskhand.folder import Folder
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.classifier import Classifier
from deskhand.knowledge.embedding import Progress, no_progress
from deskhand.knowledge.examples import Examples, load_examples
from deskhand.knowledge.library import Library
from deskhand.knowledge.model_files import load_embedder
from deskhand.knowledge.retriever import Retriever
from deskhand.language import Language
from deskhand.skills import support
from deskhand.skills.shop import tables  # noqa: F401
from deskhand.store import IN_MEMORY, Database

log = logging.getLogger(__name__)

Articles = Path | Mapping[str, str] | Retriever

_SKILLS = {"support": support.TOOLS, "shop": ()}
_UPKEEP_SECONDS = 15


class Desk:
    """A customer-service desk. Use it with `async with`, which runs its timers and closes its database."""

    def __init__(
        self,
        settings: Mapping[str, Any] | Settings | None = None,
        *,
        articles: Articles | None = None,
        examples: Examples = (),
        tools: Sequence[Tool] = (),
        brain: Brain | None = None,
        clock: Clock = utc_now,
        cache: Path | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """A desk from code. `settings` has the form of desk.toml; the database is in memory by default."""
        checked = settings if isinstance(settings, Settings) else check(Settings, settings or {}, "settings")
        for each in tools:
            if not isinstance(each, Tool):
                raise SetupError(f"{each!r} is not a tool. Decorate it with @tool or @action.")
        agents = build_agents(
            [*(each for skill in checked.skills for each in _SKILLS[skill]), *tools], checked
        )
        language = Language(phrases=checked.phrases)
        self.wiring = Wiring(checked, language, Database(checked.database_url or IN_MEMORY), agents, clock)
        self._learn = partial(
            _learn, self.wiring, {} if articles is None else articles, examples, Cache(cache), progress
        )
        self._brain = brain
        self._sorter: Sorter | None = None
        self._learning = asyncio.Lock()
        self._upkeep: asyncio.Task[None] | None = None

    @classmethod
    def open(
        cls,
        folder: str | os.PathLike[str],
        *,
        articles: Articles | None = None,
        tools: Sequence[Tool] = (),
        brain: Brain | None = None,
        clock: Clock = utc_now,
        progress: Progress = no_progress,
    ) -> Self:
        """The desk in a folder. `tools` join those of tools.py, and `articles` replace knowledge/."""
        home = Folder(Path(folder).absolute())
        return cls(
            home.settings(),
            articles=home.knowledge if articles is None else articles,
            examples=home.examples if home.examples.exists() else (),
            tools=[*home.tools(), *tools],
            brain=brain,
            clock=clock,
            cache=home.cache,
            progress=progress,
        )

    async def __aenter__(self) -> Self:
        self._upkeep = asyncio.create_task(self._keep_up())
        return self

    async def __aexit__(self, *error: object) -> None:
        if self._upkeep:
            self._upkeep.cancel()
        await self.run_due()
        self.wiring.database.close()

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
        return await take_turn(self.wiring, self._brain or LocalBrain(await self.sorter()), message)

    async def triage(self, text: str) -> Triage:
        """Says what should become of a message, and changes nothing."""
        wiring = self.wiring
        ctx = Context("", None, wiring.clock(), wiring.settings, wiring.language, State(), wiring.database)
        return await asyncio.to_thread(triage, text, await self.sorter(), wiring.agents[LEAD].tools, ctx)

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

    async def prepare(self) -> None:
        """Loads the model and learns the articles and examples now, instead of at the first message."""
        await self.sorter()

    async def run_due(self) -> None:
        """Does what the passing of time calls for. Within `async with`, this happens by itself."""
        try:
            await self.wiring.database.write(partial(upkeep.run_due, wiring=self.wiring))
        except StorageError as error:
            log.warning("Timers could not run. %s", error)

    async def sorter(self) -> Sorter:
        # Not before it is needed: staff commands and exports never pay for the model.
        async with self._learning:
            self._sorter = self._sorter or await asyncio.to_thread(self._learn)
            return self._sorter

    def rehearsal(self, clock: Clock) -> Self:
        """The same desk on an empty database in memory."""
        twin = copy.copy(self)
        twin.wiring, twin._upkeep = replace(self.wiring, database=Database(IN_MEMORY), clock=clock), None
        return twin

    async def _keep_up(self) -> None:
        while True:
            await asyncio.sleep(_UPKEEP_SECONDS)
            await self.run_due()


def _learn(
    wiring: Wiring, articles: Articles, examples: Examples, cache: Cache, progress: Progress
) -> Sorter:
    settings, language = wiring.settings, wiring.language
    labelled = load_examples(examples)
    embedder = load_embedder(settings.knowledge.embedding_model, language, cache, progress)
    if isinstance(articles, str | os.PathLike | Mapping):
        articles = Library(
            articles if isinstance(articles, Mapping) else Path(articles), embedder, language, cache
        )
    tools = {name: tool for agent in wiring.agents.values() for name, tool in agent.tools.items()}
    return Sorter(
        settings=settings,
        embedder=embedder,
        cues=Cues(language, Tone(language, embedder, cache)),
        tools=ToolPicker(tools.values(), language, embedder, cache),
        topics=Classifier(labelled, embedder, cache, settings.triage.precision),
        articles=articles,
    )
