"""The local brain for a whole desk: in any of its languages, and on behalf of any of its agents."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from deskhand.brains.local.brain import LocalBrain, relay
from deskhand.brains.local.learning import Sorters
from deskhand.brains.local.sorter import Finding, Sorter
from deskhand.core.agents import LEAD, expert_in, tools_of
from deskhand.core.steps import Call, Reply, Step, Transfer, View
from deskhand.core.tools import Tool
from deskhand.language.language import plain


class Reception:
    def __init__(self, sorters: Sorters) -> None:
        self.sorters = sorters

    async def propose(self, view: View) -> Step:
        if any(seen.result for seen in view.observations):
            return self.adopt(relay(view), view)
        sorter = await self.sorters.of(view.context.language)
        return self.adopt(await asyncio.to_thread(decide, sorter, view, finder(sorter, view)), view)

    def adopt(self, step: Step, view: View) -> Step:
        """Takes a step as its own, or passes the matter on to the agent whose it is."""
        view.effort.brain = view.effort.brain or "local"
        if not (
            isinstance(step, Reply) and step.reading.problem and view.colleagues and not view.observations
        ):
            return step
        # A new matter that needs no tool is the lead's, unless its topic is a specialist's.
        expert = expert_in(step.reading.topic, [view.agent, *view.colleagues]) if step.reading.sure else None
        wanted = expert.name if expert else LEAD
        return step if wanted == view.agent.name or view.context.state.waiting else Transfer(wanted)


def finder(sorter: Sorter, view: View) -> Callable[[str], Finding]:
    """Weighs each text once. It is good for one step, after which a cart or a question may have changed."""
    tools = tools_in_reach(view)
    return cache(lambda text: sorter.find(_without_address(text, sorter, view), tools, view.context))


def _without_address(text: str, sorter: Sorter, view: View) -> str:
    """In "thanks, Sam", the name of a member of staff is no request."""
    names = {word for event in view.history for word in plain(event.author_name or "").split()}
    kept = " ".join(word for word in text.split() if plain(word) not in names) if names else text
    is_addressed = 0 < len(kept.split()) < len(text.split())
    return kept if is_addressed and not sorter.cues.notice(kept).rest else text


def decide(sorter: Sorter, view: View, find: Callable[[str], Finding]) -> Step:
    for_all = replace(view, agent=replace(view.agent, tools=tools_in_reach(view)), observations=())
    step = LocalBrain(sorter).decide(for_all, find)
    return replace(step, any_agent=True) if isinstance(step, Call) else step


def tools_in_reach(view: View) -> dict[str, Tool]:
    return tools_of([view.agent, *view.colleagues])
