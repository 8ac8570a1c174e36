"""The local brain for a whole desk: in any of its languages, and on behalf of any of its agents."""

from dataclasses import replace

from deskhand.brains.local.brain import LocalBrain
from deskhand.brains.local.learning import Sorters
from deskhand.core.agents import LEAD, expert_in
from deskhand.core.steps import Call, Reply, Step, Transfer, View
from deskhand.core.tools import Tool


class Reception:
    def __init__(self, sorters: Sorters) -> None:
        self.sorters = sorters

    async def propose(self, view: View) -> Step:
        view.effort.brain = view.effort.brain or "local"
        step = await self.decide(view)
        if not (
            isinstance(step, Reply) and step.reading.problem and view.colleagues and not view.observations
        ):
            return step
        # A new matter that needs no tool is the lead's, unless its topic is a specialist's.
        expert = expert_in(step.reading.topic, [view.agent, *view.colleagues]) if step.reading.sure else None
        wanted = expert.name if expert else LEAD
        return step if wanted == view.agent.name or view.context.state.waiting else Transfer(wanted)

    async def decide(self, view: View) -> Step:
        brain = LocalBrain(await self.sorters.of(view.context.language))
        found = [seen for seen in view.observations if seen.result]
        step = await brain.propose(
            replace(view, agent=replace(view.agent, tools=tools_in_reach(view)), observations=found)
        )
        return replace(step, any_agent=True) if isinstance(step, Call) else step


def tools_in_reach(view: View) -> dict[str, Tool]:
    return {name: tool for agent in (view.agent, *view.colleagues) for name, tool in agent.tools.items()}
