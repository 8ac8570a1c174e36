"""Conversations, as staff work on them. An id may hold a slash, so each route takes it as a path."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import StrictBool

from deskhand.core.source import Source
from deskhand.office.inbox import Inbox
from deskhand.office.listing import View
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.lists import Chosen, Paged
from deskhand.web.api.staff.shapes import IDEMPOTENCY_KEY, Given, Shown, Writing
from deskhand.web.api.staff.tickets import Recipient
from deskhand.web.api.staff.transcripts import InboxRow, Transcript
from deskhand.web.site import TheDesk

router = APIRouter(tags=["Inbox"])


async def _inbox(desk: TheDesk, holder: KeyHolder) -> Inbox:
    return Inbox(desk, holder.name).unattended()


async def _delivery_key(holder: KeyHolder, key: Annotated[str | None, IDEMPOTENCY_KEY] = None) -> str | None:
    """Two systems may both count their requests from 1."""
    return key and f"{holder.name}:{key}"


Own = Annotated[Inbox, Depends(_inbox)]
Once = Annotated[str | None, Depends(_delivery_key)]


class InboxPage(Paged):
    items: list[InboxRow]


class Recipients(Shown):
    colleagues: list[str]
    teams: list[str]


class Taking(Given):
    force: StrictBool = False
    """Takes it from a colleague who holds it."""


class SuggestedReply(Shown):
    text: str
    source: Source


class Suggestion(Shown):
    suggestion: SuggestedReply | None
    """Null if no article answers the customer."""


@router.get("/recipients")
async def list_recipients(inbox: Own) -> Recipients:
    """Those to whom a conversation or a ticket can be reassigned."""
    return Recipients(colleagues=await inbox.colleagues(), teams=await inbox.teams())


@router.get("/inbox")
async def list_inbox(inbox: Own, filters: Chosen, view: View = View.ATTENTION) -> InboxPage:
    """`attention` is in the order in which to work. The other views have the latest first."""
    return InboxPage.model_validate(await inbox.page(view, **vars(filters)))


@router.get("/inbox/{conversation:path}")
async def read_conversation(
    inbox: Own,
    conversation: str,
    whole: Annotated[bool, Query(description="Every event, and not only the latest 100.")] = False,
) -> Transcript:
    """With private notes and the assistant's workings, so it is not for a customer's eyes."""
    return Transcript.of(await inbox.background(conversation, whole=whole))


@router.post("/inbox/{conversation:path}/take", status_code=204)
async def take_conversation(inbox: Own, conversation: str, taking: Taking | None = None) -> None:
    """Silences the assistant."""
    await inbox.take(conversation, force=bool(taking and taking.force))


@router.post("/inbox/{conversation:path}/reply", status_code=204)
async def reply_to_customer(inbox: Own, conversation: str, reply: Writing, key: Once) -> None:
    """Takes the conversation first."""
    await inbox.reply(conversation, reply.text, key=key)


@router.post("/inbox/{conversation:path}/note", status_code=204)
async def note_on_conversation(inbox: Own, conversation: str, note: Writing, key: Once) -> None:
    """For staff alone, whoever holds the conversation."""
    await inbox.note(conversation, note.text, key=key)


@router.post("/inbox/{conversation:path}/suggest")
async def suggest_reply(inbox: Own, conversation: str) -> Suggestion:
    """What the articles say to the customer's question. Nothing is sent."""
    return Suggestion.model_validate({"suggestion": await inbox.suggest(conversation)})


@router.post("/inbox/{conversation:path}/reassign", status_code=204)
async def reassign_conversation(inbox: Own, conversation: str, to: Recipient) -> None:
    """A colleague then holds it. A team gets its tickets, and it rejoins the queue if staff held it."""
    await inbox.reassign(conversation, colleague=to.colleague, team=to.team)


@router.post("/inbox/{conversation:path}/hand-back", status_code=204)
async def hand_conversation_back(inbox: Own, conversation: str) -> None:
    """Lets the assistant answer again. Tickets stay open."""
    await inbox.hand_back(conversation)


@router.post("/inbox/{conversation:path}/resolve", status_code=204)
async def resolve_conversation(inbox: Own, conversation: str) -> None:
    """Resolves its tickets too."""
    await inbox.resolve(conversation)
