"""The `llm` and `hybrid` brains. The local one reads each message first, and stands in if a model fails."""

import asyncio
import logging
from dataclasses import replace

from deskhand.brains.llm.deliberation import Deliberation, Means
from deskhand.brains.llm.exchange import ModelFault
from deskhand.brains.local.opinion import Opinion, opine
from deskhand.brains.local.reception import Reception
from deskhand.core.agents import expert_in, owner_of
from deskhand.core.steps import Call, Step, Transfer, View
from deskhand.errors import DeskhandError

log = logging.getLogger(__name__)


class LlmBrain:
    def __init__(self, local: Reception, means: Means, sure_from: float | None = None) -> None:
        """With `sure_from` it is the hybrid brain, which asks no model where the local one is that sure."""
        self._local, self._means, self._sure_from = local, means, sure_from

    async def propose(self, view: View) -> Step:
        if view.effort.brain == "fallback":
            return await self._local.propose(view)
        try:
            return await (self._go_on(view) if view.observations else self._begin(view))
        except ModelFault as fault:
            log.warning("The model was not used, because %s.", fault)
            return await self._fall_back(view, str(fault))
        except DeskhandError:
            raise
        except Exception:
            log.exception("A model's answer could not be handled.")
            return await self._fall_back(view, "its answer could not be handled")

    async def _fall_back(self, view: View, cause: str) -> Step:
        view.effort.brain = "fallback"
        step = await self._local.propose(view)
        why = f"llm: left to the local brain, because {cause}. {step.reading.why}".strip()
        return replace(step, reading=replace(step.reading, why=why))

    async def _begin(self, view: View) -> Step:
        opinion, scratch = await opine(self._local, view), view.effort.scratch
        scratch.pop(view.agent.name, None)
        is_sure = self._sure_from is not None and opinion.confidence >= self._sure_from
        if opinion.is_rule or (is_sure and not view.asked_by and view.effort.brain != "llm"):
            return self._local.adopt(opinion.step, view)
        # Once, since after that it is a model that has chosen who should have it.
        if ("routed", view.text) not in scratch:
            scratch["routed", view.text] = True
            if colleague := _whose_job(view, opinion):
                return Transfer(colleague)
        view.effort.brain = "llm"
        deliberation = await asyncio.to_thread(Deliberation, self._means, view, opinion)
        scratch[view.agent.name] = deliberation
        return await deliberation.next_step(view)

    async def _go_on(self, view: View) -> Step:
        deliberation: Deliberation | None = view.effort.scratch.get(view.agent.name)
        seen = view.observations[-1]
        if deliberation is not None and await asyncio.to_thread(deliberation.hear, seen, view):
            return await deliberation.next_step(view)
        relayed = await self._local.propose(view)
        # The model does not speak again, so a second request in the message is left to code to bring up.
        return (
            replace(relayed, reading=replace(relayed.reading, rest=deliberation.rest))
            if deliberation
            else relayed
        )


def _whose_job(view: View, opinion: Opinion) -> str | None:
    """The colleague whom a message is plainly for, which saves asking a model."""
    step, agents = opinion.step, [view.agent, *view.colleagues]
    agent = expert_in(step.reading.topic, agents) if step.reading.sure else None
    if isinstance(step, Call) and opinion.is_likely:
        agent = owner_of(step.tool, [agent, *agents] if agent else agents)
    return agent.name if agent and agent is not view.agent else None
