"""The right to answer a conversation. Being stored, processes share it; it expires after a crash."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from deskhand.core import conversations
from deskhand.core.conversations import Conversation
from deskhand.core.wiring import Wiring
from deskhand.errors import StorageError

TERM = timedelta(seconds=15)


class Overtaken(Exception):
    """Staff, another turn or a newer message got there first, so this turn's draft is dropped."""


def take(conversation: Conversation, now: datetime) -> bool:
    if conversation.lease_until and now < conversation.lease_until:
        return False
    conversation.lease, conversation.lease_until = uuid.uuid4().hex, now + TERM
    return True


def end(conversation: Conversation) -> None:
    conversation.lease = conversation.lease_until = None


def release(conversation: Conversation, now: datetime) -> None:
    """If a message came meanwhile, the lease is left as lapsed, in case whoever waits for it has died."""
    end(conversation)
    if conversation.answered_seq < conversation.asked_seq:
        conversation.lease_until = now


@asynccontextmanager
async def kept(wiring: Wiring, conversation: Conversation) -> AsyncIterator[None]:
    """Renews a lease while a turn works, and gives it up if the turn does not finish."""
    renewal = asyncio.create_task(_renew(wiring, conversation))
    try:
        yield
    except BaseException:
        renewal.cancel()
        await _move_end(wiring, conversation, wiring.clock())
        raise
    finally:
        renewal.cancel()


async def _renew(wiring: Wiring, conversation: Conversation) -> None:
    while True:
        await asyncio.sleep(TERM.total_seconds() / 3)
        await _move_end(wiring, conversation, wiring.clock() + TERM)


async def _move_end(wiring: Wiring, conversation: Conversation, until: datetime) -> None:
    # If this cannot be written, the lease runs out by itself.
    with suppress(StorageError):
        await wiring.database.write(
            partial(_set_end, conversation=conversation, until=until), conversation.id
        )


def _set_end(db: Connection, conversation: Conversation, until: datetime) -> None:
    current = conversations.find(db, conversation.id)
    if current and current.lease == conversation.lease:
        current.lease_until = until
        conversations.save(db, current)
