"""The calling model has done the thinking, so these brains only put its request to the gate."""

import asyncio
from dataclasses import dataclass, replace

from deskhand.core.guarding import Place
from deskhand.core.names import Outcome
from deskhand.core.steps import Call, Reading, Reply, Step, View
from deskhand.desk import Desk
from deskhand.language import Phrase
from deskhand.skills.support import open_ticket


@dataclass(frozen=True)
class OneCall:
    desk: Desk
    call: Call | None = None
    """None in a turn that only carries the customer's yes or no."""

    async def propose(self, view: View) -> Step:
        if self.call and not view.observations:
            return replace(self.call, reading=await self._reading(self.call, view))
        if view.observations and (result := view.observations[-1].result):
            return Reply(result.say, result.outcome, result.sources)
        return Reply(Phrase("answer.stuck"), Outcome.DECLINE, offers_person=True)

    async def _reading(self, call: Call, view: View) -> Reading:
        """A ticket's topic decides its team and priority, as it would in the chat."""
        if call.tool != open_ticket.name or not isinstance(summary := call.arguments.get("summary"), str):
            return Reading(why="mcp: called by another program")
        sorter = await self.desk.engine.sorter(view.context.language)
        return (await asyncio.to_thread(sorter.find, summary, {}, view.context)).reading()


@dataclass(frozen=True)
class OneSearch:
    desk: Desk
    query: str

    async def propose(self, view: View) -> Step:
        sorter, guards = await self.desk.engine.sorter(view.context.language), self.desk.wiring.guards
        found = await asyncio.to_thread(sorter.search, self.query)
        # The passages are on their way to a model, if not to the desk's own.
        judged = [(each, guards.inspect(each.text, Place.SOURCES)) for each in found]
        kept = [(each, verdict.text) for each, verdict in judged if not verdict.blocked_by]
        if not kept:
            return Reply(Phrase("answer.unknown"), Outcome.DECLINE, offers_person=True)
        quoted = "\n\n".join(view.context.say(each.source.cited(text)) for each, text in kept)
        return Reply(quoted, sources=tuple(dict.fromkeys(each.source for each, _ in kept)))
