"""A channel where the assistant is off. Code only queues the conversation and takes an address."""

from dataclasses import replace

from deskhand.core.draft import Draft
from deskhand.core.gestures import pass_on_unread
from deskhand.core.handoff import hand_over
from deskhand.core.names import Outcome, Status
from deskhand.core.reply_address import settle_address
from deskhand.core.steps import Handoff
from deskhand.language import Phrase


async def pass_to_staff(draft: Draft) -> None:
    draft.state.waiting = draft.state.last_call = None
    if draft.conversation.status is not Status.QUEUED:
        pass_on_unread(draft)
        await hand_over(draft, Handoff(draft.context.note(Phrase("off.why"))), Phrase("off.received"))
    elif not settle_address(draft):
        draft.turn = replace(draft.turn, outcome=Outcome.SILENT)
