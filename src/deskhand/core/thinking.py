"""A brain proposes one step at a time, and code decides what comes of each."""

import logging
from dataclasses import replace
from datetime import timedelta

from deskhand.core import gate
from deskhand.core.draft import Draft
from deskhand.core.guarded import guard_reply
from deskhand.core.handoff import hand_over
from deskhand.core.names import Author, Outcome, Reason, Status
from deskhand.core.results import Result
from deskhand.core.steps import Brain, Call, Consult, Handoff, Observation, Reply, Step, Transfer, View
from deskhand.errors import DeskhandError
from deskhand.language import Phrase

log = logging.getLogger(__name__)

MOST_STEPS = 5
_MOST_ADVISERS_STEPS = 3
_STILL_WITH_STAFF = timedelta(hours=1)


async def think(draft: Draft, brain: Brain, request: str) -> None:
    observations: list[Observation] = []
    draft.context = replace(draft.context, request=request)
    for _ in range(MOST_STEPS):
        step = await _propose(brain, draft.view(request, observations))
        draft.understood(request, step.reading)
        match step:
            case Reply():
                return await _reply(draft, await guard_reply(draft, step))
            case Handoff():
                meanwhile = step.meanwhile and await guard_reply(draft, step.meanwhile)
                return await hand_over(draft, replace(step, meanwhile=meanwhile))
            case Transfer() if draft.team.hand_to(step.agent):
                draft.decided(f"team: handed to {step.agent}")
                observations = []
                continue
            case Transfer():
                seen: Observation | None = Observation(None, fault=f"{step.agent} cannot take it now.")
            case Consult():
                seen = await _consult(draft, brain, step)
            case Call():
                seen = await gate.submit(draft, step)
        if seen is None:
            return None
        observations.append(seen)
    return await _reply(draft, Reply(Phrase("answer.stuck"), Outcome.DECLINE, missed=True))


async def _consult(draft: Draft, brain: Brain, asked: Consult) -> Observation | None:
    """An adviser only reads and has no colleagues, so one question never leads to another."""
    asker, colleague = draft.agent, draft.team.colleague(asked.agent)
    if colleague is None:
        return Observation(None, fault=f"There is no colleague '{asked.agent}'.")
    draft.decided(f"team: {asker.name} asked {colleague.name}")
    view = replace(
        draft.view(asked.question, ()), agent=colleague.as_adviser, colleagues=(), asked_by=asker.name
    )
    for _ in range(_MOST_ADVISERS_STEPS):
        step = await _propose(brain, view)
        if step.reading.why:
            draft.decided(step.reading.why)
        if isinstance(step, Reply) and not step.missed:
            return Observation(None, Result(step.say, sources=step.sources))
        if not (isinstance(step, Call) and step.tool in view.agent.tools):
            break
        with draft.team.lent_to(view.agent):
            seen = await gate.submit(draft, replace(step, any_agent=False))
        if seen is None:
            return None
        view = replace(view, observations=(*view.observations, seen))
    return Observation(None, fault=f"{colleague.name} has no answer.")


async def _propose(brain: Brain, view: View) -> Step:
    try:
        return await brain.propose(view)
    except DeskhandError:
        raise
    except Exception:
        log.exception("The brain failed.")
        return Reply(Phrase("answer.broken"), Outcome.DECLINE, missed=True)


async def _reply(draft: Draft, reply: Reply) -> None:
    state = draft.state
    if reply.cancels:
        state.drop_requests()
        state.later = reply.reading.rest
    if reply.outcome is Outcome.DECLINE and draft.closing.wants_person:
        return await hand_over(draft, Handoff(Reason.PERSON))
    if reply.missed and not state.waiting and _counts_as_too_many(draft):
        return await hand_over(draft, Handoff(Reason.UNKNOWN))
    draft.closing.offers_person |= reply.offers_person
    # Routing and escalating are changes of state, which words alone cannot claim.
    outcome = reply.outcome if reply.outcome in (Outcome.ASK, Outcome.DECLINE) else Outcome.ANSWER
    return draft.say(reply.say, Outcome(outcome), reply.sources)


def _counts_as_too_many(draft: Draft) -> bool:
    """Counts a miss. Whoever has just turned a person down, or left the queue, starts afresh."""
    state, settings, closing = draft.state, draft.wiring.settings, draft.closing
    has_left = any(call.tool == "leave_queue" for call in draft.calls)
    has_declined = closing.wants_person is False or has_left
    state.misses = 1 if has_declined else state.misses + 1
    closing.missed, closing.offers_person = True, not has_declined
    can_queue = settings.staff.enabled and draft.conversation.status is Status.BOT and not has_declined
    return can_queue and (_is_for_staff(draft) or state.misses >= settings.triage.misses_to_escalate)


def _is_for_staff(draft: Draft) -> bool:
    """Only a person can open a file, or go on with what they have just said or closed."""
    conversation, latest = draft.conversation, draft.latest_reply
    since = draft.context.now - _STILL_WITH_STAFF
    was_closed = conversation.taken_at and conversation.resolved_at and conversation.resolved_at > since
    return bool(
        any(each.part("attachment") for each in draft.messages)
        or (latest and latest.author is Author.STAFF and latest.created_at > since)
        or (was_closed and not draft.state.introduced)
    )
