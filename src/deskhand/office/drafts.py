"""Staff send, edit or discard the replies that the assistant has drafted."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Connection

from deskhand.core import conversations, events, held, lease, once, spoken
from deskhand.core.closing import introduced
from deskhand.core.conversations import Conversation
from deskhand.core.held import Fate, HeldReply
from deskhand.core.message import checked_text
from deskhand.core.names import Author, Status
from deskhand.core.state import State
from deskhand.errors import Conflict, NotFound
from deskhand.language import Phrase
from deskhand.office.duty import OnDuty
from deskhand.store.tables.channels import drafts

MOST_LISTED = 500


class Drafts(OnDuty):
    async def waiting(self, conversation: str | None = None) -> list[HeldReply]:
        """The oldest first."""
        if conversation is not None:
            return await self._looking(lambda db: held.waiting_in(db, conversation))
        return await self._looking(lambda db: held.where(db, held.IS_WAITING, limit=MOST_LISTED))

    async def send(self, draft: int, text: str | None = None) -> HeldReply:
        """`text` replaces the assistant's. A read-back cannot be edited, since a yes is tied to its words."""

        def send(db: Connection, reply: HeldReply, found: Conversation, state: State, now: datetime) -> Fate:
            is_same = text is None or text.split() == reply.text.split()
            if reply.reads_back:
                _check_read_back(reply, state, is_same)
            words = reply.text if is_same else checked_text((text or "").replace("\r\n", "\n"), self._wiring)
            # Buttons, cards and sources were made for the assistant's words, and may not fit others.
            parts = [
                each for each in reply.parts if is_same or (each.get("covers") and each["covers"] in words)
            ]
            words = introduced(words, state, spoken.now(self._wiring, found))
            events.append(db, found, Author.ASSISTANT, words, now, parts=parts, turn_id=reply.turn_id)
            found.leave_unread(now)
            return Fate.UNCHANGED if is_same else Fate.EDITED

        return await self._decide(draft, send)

    async def discard(self, draft: int) -> HeldReply:
        def discard(
            db: Connection, reply: HeldReply, found: Conversation, state: State, now: datetime
        ) -> Fate:
            # The customer never saw its question, so their next message is no answer to it.
            if _is_latest(db, reply):
                state.waiting, state.offered_person, state.last_call = None, False, None
                once.cancel_read_backs(db, found.id, now)
            return Fate.DISCARDED

        return await self._decide(draft, discard)

    async def _decide(
        self, draft: int, decide: Callable[[Connection, HeldReply, Conversation, State, datetime], Fate]
    ) -> HeldReply:
        def work(db: Connection, now: datetime) -> HeldReply:
            reply = _waiting(db, draft)
            found = conversations.get(db, reply.conversation_id)
            state = State.load(found.state)
            fate = decide(db, reply, found, state, now)
            held.decide(db, reply, fate)
            events.note(db, found, self._did(f"draft_note.{fate}"), now)
            self._flag_if_unanswered(db, found)
            # A turn that is at work has not seen this, so it starts again.
            lease.end(found)
            found.state = state.dump()
            conversations.save(db, found)
            return reply

        return await self._at_work(work)

    def _flag_if_unanswered(self, db: Connection, conversation: Conversation) -> None:
        """With its last draft discarded, a conversation would leave the inbox while its customer waits."""
        flag = self._wiring.note(Phrase("draft_note.unanswered"))
        if conversation.status is Status.BOT and conversation.alert in (None, flag):
            replies = events.public(db, conversation.id, conversation.asked_seq)
            conversation.alert = None if replies or held.waiting_in(db, conversation.id) else flag


def _waiting(db: Connection, draft: int) -> HeldReply:
    found = held.where(db, drafts.c.id == draft) if 0 < draft < 2**31 else []
    if not found:
        raise NotFound(f"There is no draft {draft}.")
    if (fate := found[0].fate) != Fate.WAITING:
        is_sent = fate in (Fate.UNCHANGED, Fate.EDITED)
        raise Conflict(f"That draft has already been {'sent' if is_sent else fate}.")
    return found[0]


def _is_latest(db: Connection, reply: HeldReply) -> bool:
    return not held.where(
        db, drafts.c.conversation_id == reply.conversation_id, drafts.c.id > reply.id, limit=1
    )


def _check_read_back(reply: HeldReply, state: State, is_same: bool) -> None:
    if not (state.waiting and state.waiting.action == reply.reads_back):
        raise Conflict("The conversation has moved on from that read-back. Discard it.")
    if not is_same:
        raise Conflict("A read-back cannot be edited, since the customer's yes is tied to its words.")
