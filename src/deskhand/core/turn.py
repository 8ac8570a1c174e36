"""One turn, for every channel and every brain: screen, receive, take the lease, settle, think, store."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from deskhand.core import gate, lease
from deskhand.core.draft import Draft
from deskhand.core.guarded import guard_message, guard_reply, settle_guarded
from deskhand.core.handoff import hand_over
from deskhand.core.identity.screening import screen
from deskhand.core.identity.settling import resume_proven
from deskhand.core.message import Message
from deskhand.core.names import Outcome, Reason, Status
from deskhand.core.receive import claim_again, receive
from deskhand.core.records import Turn
from deskhand.core.settle import settle
from deskhand.core.steps import Brain, Call, Handoff, Observation, Reply, Step, View
from deskhand.core.wiring import Wiring
from deskhand.errors import DeskhandError
from deskhand.language import Phrase

log = logging.getLogger(__name__)

MOST_STEPS = 5
MOST_REQUESTS = 3
_WAIT_FOR_LEASE_SECONDS = 0.025


async def take_turn(wiring: Wiring, brain: Brain, message: Message) -> Turn:
    message = await guard_message(wiring, await screen(wiring, message))
    received, claim = await wiring.jot_with_customers(partial(receive, wiring=wiring, message=message))
    while not isinstance(claim, Turn):
        if claim is None:
            await asyncio.sleep(_WAIT_FOR_LEASE_SECONDS)
        else:
            with suppress(lease.Overtaken):
                async with lease.kept(wiring, claim.conversation):
                    return await _answer(claim, brain)
        claim = await wiring.jot_with_customers(partial(claim_again, wiring=wiring, received=received))
    return claim


async def _answer(draft: Draft, brain: Brain) -> Turn:
    if not await settle_guarded(draft):
        await _serve(draft, brain)
    if not draft.is_finished:
        await draft.wiring.database.jot(lambda db: draft.store(db, draft.hold(db)))
    return draft.turn


async def _serve(draft: Draft, brain: Brain) -> None:
    if not await settle(draft):
        await _think(draft, brain, draft.text)
    await resume_proven(draft)
    state = draft.state
    for _ in range(MOST_REQUESTS - 1):
        if state.later and not state.waiting:
            request, state.later = state.later, ""
            await _think(draft, brain, request)


async def _think(draft: Draft, brain: Brain, request: str) -> None:
    observations: list[Observation] = []
    for _ in range(MOST_STEPS):
        step = await _propose(brain, draft.view(request, observations))
        draft.understood(request, step.reading)
        match step:
            case Reply():
                return await _reply(draft, await guard_reply(draft, step))
            case Handoff():
                return await hand_over(draft, step)
            case Call():
                observation = await gate.submit(draft, step)
                if observation is None:
                    return None
                observations.append(observation)
    return await _reply(draft, Reply(Phrase("answer.stuck"), Outcome.DECLINE, missed=True))


async def _propose(brain: Brain, view: View) -> Step:
    try:
        return await brain.propose(view)
    except DeskhandError:
        raise
    except Exception:
        log.exception("The brain failed.")
        return Reply(Phrase("answer.broken"), Outcome.DECLINE, missed=True)


async def _reply(draft: Draft, reply: Reply) -> None:
    state, settings = draft.state, draft.wiring.settings
    if reply.cancels:
        state.waiting, state.later = None, reply.reading.rest
    if reply.missed and not state.waiting:
        state.misses += 1
        draft.closing.missed = draft.closing.offers_person = True
        can_queue = settings.staff.enabled and draft.conversation.status is Status.BOT
        if can_queue and state.misses >= settings.triage.misses_to_escalate:
            return await hand_over(draft, Handoff(Reason.UNKNOWN))
    draft.closing.offers_person |= reply.offers_person
    # Routing and escalating are changes of state, which words alone cannot claim.
    outcome = reply.outcome if reply.outcome in (Outcome.ASK, Outcome.DECLINE) else Outcome.ANSWER
    return draft.say(reply.say, Outcome(outcome), reply.sources)
