"""A customer takes back a yes. That works until staff decide. Once it has run, it takes a person."""

import asyncio
from functools import partial

from sqlalchemy import Connection

from deskhand.core import actions, approvals
from deskhand.core.draft import Draft
from deskhand.core.names import ActionStatus, Outcome, Status
from deskhand.core.tools import Fit
from deskhand.language import Phrase
from deskhand.language.questions import inquires

_MOST_TERMS = 6


async def settle_second_thoughts(draft: Draft) -> bool:
    language, text, latest = draft.wiring.language, draft.text, draft.latest_reply
    # A bare "never mind" is about the request only if nothing has come between.
    is_next = (
        latest is not None and latest.part("receipt") is not None and len(language.terms(text)) <= _MOST_TERMS
    )
    regrets = language.has("takes_back", text) or (is_next and language.has("second_thoughts", text))
    if not regrets or inquires(text, language):
        return False
    if await draft.wiring.database.write(partial(_withdraw, draft=draft)):
        return True
    # In the queue, "never mind" may as well be about the wait.
    if draft.conversation.status is Status.QUEUED or await asyncio.to_thread(_is_for_a_tool, draft):
        return False
    draft.say(Phrase("tool.cannot_undo"), Outcome.DECLINE)
    draft.closing.offers_person = True
    return True


def _is_for_a_tool(draft: Draft) -> bool:
    """Some things can be taken back, and then a tool knows the words for it."""
    recognisers = (tool.recognises for tool in draft.wiring.tools.values() if tool.recognises)
    return any(recognises(draft.context, draft.text) >= Fit.LIKELY for recognises in recognisers)


def _withdraw(db: Connection, draft: Draft) -> bool:
    draft.hold(db)
    waiting = actions.in_conversation(db, draft.conversation.id, ActionStatus.AWAITING_STAFF)
    action = next((each for each in reversed(waiting) if each.customer_id == draft.state.customer), None)
    if action is None or not approvals.withdraw(db, draft.wiring, action):
        return False
    draft.calls.append(action)
    draft.say(Phrase("approval.withdrawn"), Outcome.ANSWER)
    draft.store(db, draft.hold(db))
    return True
