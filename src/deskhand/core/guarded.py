"""Where a turn meets the guards, and what follows from their verdicts."""

import re
from dataclasses import replace

from deskhand.core.draft import Draft
from deskhand.core.events import Part
from deskhand.core.guarding import Place
from deskhand.core.handoff import hand_over
from deskhand.core.message import Message
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Handoff, Reply
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.language.language import plain


async def guard_message(wiring: Wiring, message: Message) -> Message:
    verdict = await wiring.guards.check(message.text, Place.MESSAGES)
    marks: list[Part] = [{"type": "blocked", "guard": verdict.blocked_by}] if verdict.blocked_by else []
    marks += [{"type": "flagged", "guards": list(verdict.flagged_by)}] if verdict.flagged_by else []
    return replace(message, text=verdict.text, marks=marks)


async def settle_guarded(draft: Draft) -> bool:
    """True if a message was blocked. No tool runs in the turn then, not even for a yes sent with it."""
    for part in filter(None, (message.part("flagged") for message in draft.messages)):
        draft.flag(part["guards"])
    blocked = next(filter(None, (message.part("blocked") for message in draft.messages)), None)
    if blocked is None:
        return False
    draft.decided(f"guard: {blocked['guard']} blocked the message")
    if _wants_a_person(draft):
        await hand_over(draft, Handoff(Reason.PERSON))
    else:
        draft.say(Phrase("guard.blocked"), Outcome.DECLINE)
        draft.closing.offers_person = True
    return True


def _wants_a_person(draft: Draft) -> bool:
    """No brain reads a blocked message, and somebody who curses in each would otherwise never get through."""
    language = draft.wiring.language
    if draft.state.offered_person and language.starts_with("guard_yes", draft.text):
        return True
    request = rf"{language.marker('guard_fetch')}(?: \w+){{0,3}} {language.marker('guard_person')}"
    return re.search(request, plain(draft.text)) is not None


async def guard_reply(draft: Draft, reply: Reply) -> Reply:
    """A brain's reply as it may be sent."""
    verdict = await draft.wiring.guards.check(draft.context.say(reply.say), Place.REPLIES)
    draft.flag(verdict.flagged_by)
    if verdict.blocked_by is None:
        return replace(reply, say=verdict.text)
    draft.decided(f"guard: {verdict.blocked_by} blocked the reply")
    return Reply(Phrase("answer.stuck"), Outcome.DECLINE, missed=True)
