"""The one place where a desk's parts are wired together, started and stopped."""

import asyncio
import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from deskhand.brains.choice import Brains
from deskhand.brains.local.learning import Articles, Sorters
from deskhand.brains.local.sorter import Sorter
from deskhand.config import Settings
from deskhand.config.channels import ChannelSettings
from deskhand.connectors import lineup, traces
from deskhand.connectors.help_desk.mirror import own_help_desk
from deskhand.connectors.mail.outbox import Outbox
from deskhand.connectors.mail.smtp import Smtp
from deskhand.core import letters, unanswered
from deskhand.core.guarding import Guard, Guards
from deskhand.core.identity import codes
from deskhand.core.mail import Mailer, replies
from deskhand.core.message import Message
from deskhand.core.monitor import Monitor
from deskhand.core.phases import check_phases
from deskhand.core.records import Turn
from deskhand.core.steps import Brain
from deskhand.core.tools import Tool
from deskhand.core.turn import take_turn
from deskhand.core.wiring import Clock, Handler, Wiring
from deskhand.core.worker import Worker
from deskhand.desk.plugs import plugged_in
from deskhand.desk.toolbox import Toolbox
from deskhand.edits import ARTICLES, EXAMPLES, TESTS, Edits
from deskhand.folder import Folder
from deskhand.forgetting import retention
from deskhand.guards.lineup import line_up
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import Progress
from deskhand.knowledge.examples import Examples
from deskhand.language import Language, Languages
from deskhand.skills.restaurant.point_of_sale import EVENT_JOB, send_event
from deskhand.skills.restaurant.service import Menus
from deskhand.skills.restaurant.steps import OrderSteps
from deskhand.skills.shop import payouts
from deskhand.store import IN_MEMORY, Database, open_database

_HANDLERS = {
    letters.JOB: letters.send_stored,
    replies.JOB: replies.send,
    codes.JOB: codes.send,
    payouts.JOB: payouts.send,
    EVENT_JOB: send_event,
}


@dataclass(frozen=True, kw_only=True)
class Makings:
    """What a desk is given besides its settings."""

    articles: Articles
    examples: Examples
    tools: Sequence[Tool]
    guards: Sequence[Guard]
    brain: Brain | None
    plugs: Mapping[str, Any]
    clock: Clock
    folder: Folder | None
    cache: Path | None
    outbox: Path | None
    secrets: Mapping[str, str | None]
    progress: Progress

    @property
    def path(self) -> Path | None:
        return self.folder.path if self.folder else None


class Engine:
    def __init__(self, settings: Settings, given: Makings) -> None:
        self.folder, self.secrets, self._own_brain = given.folder, given.secrets, given.brain
        self.toolbox = Toolbox(settings, given.tools, given.path, given.secrets, given.cache)
        check_phases(settings)
        self.connectors = lineup.connect(settings, given.secrets)
        if "help_desk" in given.plugs:
            self.connectors.append(own_help_desk(given.plugs["help_desk"]))
        self._handlers = _HANDLERS | {
            job: do for each in self.connectors for job, do in each.handlers.items()
        }
        self.wiring: Wiring = self._wire(settings, given)
        self.sorters: Sorters = Sorters(
            self.wiring, given.articles, given.examples, Cache(given.cache), given.progress
        )
        self.edits = Edits(self.wiring.database, self._editable())
        self.brains = Brains(
            self.wiring, self.sorters, given.secrets, self.folder.prompts if self.folder else None
        )
        self.worker = Worker(self.wiring)
        self._chores: list[asyncio.Task[None]] = []
        self._is_rehearsal = False

    async def start(self) -> None:
        await self.toolbox.connect()
        self.worker.start()
        if self.wiring.database.backend.is_shared:
            await self.wiring.database.read(self.edits.catch_up)
            self._chores.append(asyncio.create_task(self.edits.follow(self._learn_edit)))
        if self.wiring.settings.retention.model_fields_set and not self._is_rehearsal:
            self._chores.append(asyncio.create_task(retention.keep_up(self.wiring)))

    async def stop(self) -> None:
        while self._chores:
            self._chores.pop().cancel()
        await self.worker.stop()
        self.wiring.database.close()
        if not self._is_rehearsal:
            await self.disconnect()

    async def disconnect(self) -> None:
        await self.toolbox.servers.close()
        await self.brains.close()
        await asyncio.to_thread(self.wiring.monitor.flush)

    async def answer(self, message: Message) -> Turn:
        return await take_turn(self.wiring, await self._ready_brain(), message)

    async def sorter(self, language: Language | None = None) -> Sorter:
        # Not before it is needed: staff commands and exports never pay for the model.
        await self.toolbox.connect()
        return await self.sorters.of(language or self.wiring.language)

    def take_on(self, kind: str, handler: Handler) -> None:
        """Has this process run a kind of job that others with the same database leave alone."""
        self._handlers[kind] = handler

    def stand_by(self) -> None:
        """Has this process finish turns that a crash has cut off. One that only runs a command should not."""

        async def finish(wiring: Wiring, conversation: str) -> None:
            await unanswered.finish(wiring, await self._ready_brain(), conversation)

        self.take_on(unanswered.JOB, finish)

    def rehearsal(self, clock: Clock, mailer: Mailer) -> Self:
        """The same desk on an empty database in memory, cut off from real records, mail and money."""
        settings = self.wiring.settings.model_copy(update={"channels": ChannelSettings()})
        # The steps are the desk's rules, and so stay, as its tools do.
        kept = {"order_steps": self.wiring.services[OrderSteps]}
        twin = copy.copy(self)
        twin.wiring = replace(
            self.wiring,
            settings=settings,
            database=Database(IN_MEMORY),
            clock=clock,
            mailer=mailer,
            monitor=Monitor(),
            **plugged_in(settings, Menus(self._is_word), (), kept),
        )
        twin.worker, twin._chores, twin._is_rehearsal = Worker(twin.wiring), [], True
        return twin

    def _wire(self, settings: Settings, given: Makings) -> Wiring:
        languages = Languages(settings, self.folder.languages if self.folder else None)
        guards = line_up(
            settings, given.guards, languages, lambda: self.sorters.embedder(), Cache(given.cache), given.path
        )
        return Wiring(
            settings=settings,
            languages=languages,
            language=languages.own,
            guards=Guards(guards),
            agents=self.toolbox.agents,
            clock=given.clock,
            mailer=_mailer(settings, given),
            handlers=self._handlers,
            monitor=Monitor(traces.sent_to(url) if (url := settings.monitoring.traces_url) else None),
            **plugged_in(settings, Menus(self._is_word), self.connectors, given.plugs),
            database=open_database(settings),  # Last, so that a fault in the set-up leaves nothing open.
        )

    def _editable(self) -> dict[str, Path | None]:
        examples = self.sorters.examples_file
        return {
            ARTICLES: self.sorters.articles_folder,
            TESTS: self.folder.tests if self.folder else None,
            EXAMPLES: examples.parent if examples else None,  # Last, since the others may lie within it.
        }

    async def _learn_edit(self, place: str) -> None:
        if place == ARTICLES:
            await self.sorters.reread_articles()
        elif place == EXAMPLES:
            await self.sorters.relearn_topics()

    async def _ready_brain(self) -> Brain:
        await (self.toolbox.connect() if self._own_brain else self.sorter())
        return self._own_brain or self.brains.chosen

    def _is_word(self, word: str) -> bool:
        embedder = self.sorters.embedder()
        return embedder is not None and embedder.knows(word)


def _mailer(settings: Settings, given: Makings) -> Mailer | None:
    if settings.mail.host:
        return Smtp(settings, given.secrets)
    return Outbox(Path(given.outbox), settings) if given.outbox else None
