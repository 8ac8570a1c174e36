"""Where a turn meets the guards, and what follows from their verdicts."""

from dataclasses import replace

from deskhand.core.draft import Draft
from deskhand.core.events import Part
from deskhand.core.guarding import Place
from deskhand.core.message import Message
from deskhand.core.names import Outcome
from deskhand.core.steps import Reply
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase


async def guard_message(wiring: Wiring, message: Message) -> Message:
    verdict = wiring.guards.inspect(message.text, Place.MESSAGES)
    marks: list[Part] = [{"type": "blocked", "guard": verdict.blocked_by}] if verdict.blocked_by else []
    marks += [{"type": "flagged", "guards": list(verdict.flagged_by)}] if verdict.flagged_by else []
    return replace(message, text=verdict.text, marks=marks)


async def settle_guarded(draft: Draft) -> bool:
    """True if a message was blocked. Nothing else in the turn runs then, not even a yes sent with it."""
    for part in filter(None, (message.part("flagged") for message in draft.messages)):
        draft.flag(part["guards"])
    blocked = next(filter(None, (message.part("blocked") for message in draft.messages)), None)
    if blocked:
        draft.decided(f"guard: {blocked['guard']} blocked the message")
        draft.say(Phrase("guard.blocked"), Outcome.DECLINE)
        draft.closing.offers_person = True
    return blocked is not None


async def guard_reply(draft: Draft, reply: Reply) -> Reply:
    """A brain's reply as it may be sent."""
    text = draft.context.say(reply.say)
    verdict = draft.wiring.guards.inspect(text, Place.REPLIES)
    draft.flag(verdict.flagged_by)
    if verdict.blocked_by is None:
        return replace(reply, say=verdict.text)
    draft.decided(f"guard: {verdict.blocked_by} blocked the reply")
    return Reply(Phrase("answer.stuck"), Outcome.DECLINE, missed=True)
