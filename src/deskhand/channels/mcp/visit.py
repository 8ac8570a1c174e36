"""One call by another program, as a conversation of its own.

Nothing is waiting in a new conversation, so no argument can be taken for a yes. PINs and codes are
switched off in it, so none can be taken for a proof. And calls made at once cannot merge into one turn.
"""

import json
import uuid
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import anyio
from sqlalchemy import Connection

from deskhand.channels.mcp.brains import OneCall, OneSearch
from deskhand.core import conversations, events
from deskhand.core.customers import Caller
from deskhand.core.guarded import guard_message
from deskhand.core.holding import interrupt
from deskhand.core.identity.screening import screen
from deskhand.core.message import Message, checked_text
from deskhand.core.names import Status
from deskhand.core.records import Turn
from deskhand.core.state import State
from deskhand.core.steps import Brain, Call
from deskhand.core.turn import take_turn
from deskhand.desk import Desk
from deskhand.language import Phrase
from deskhand.language.text import printable
from deskhand.skills.support import open_ticket

CHANNEL = "mcp"


@dataclass(frozen=True)
class ReadBack:
    action: str
    text: str


class Visit:
    def __init__(self, desk: Desk, caller: Caller | None, conversation: str | None = None) -> None:
        self.conversation = conversation or uuid.uuid4().hex
        self._desk, self._caller, settings = desk, caller, desk.wiring.settings
        identity = settings.identity.model_copy(update={"pin": False, "code": False})
        self._wiring = replace(desk.wiring, settings=settings.model_copy(update={"identity": identity}))

    async def search(self, query: str) -> Turn:
        return await self._turn(OneSearch(self._desk, await self._screened(query)), query)

    async def call(self, tool: str, arguments: dict[str, Any]) -> Turn:
        checked_text(json.dumps(arguments, ensure_ascii=False), self._wiring)
        call = Call(tool, await self._screened(arguments), any_agent=True)
        return await self._turn(OneCall(self._desk, call), _as_message(tool, arguments))

    async def answer(self, action: str, *, is_yes: bool) -> Turn:
        """Passes on the customer's own answer. Sent again, it gets the same turn and causes nothing."""
        languages = self._wiring.languages
        language = languages[(await self.state()).language or languages.codes[0]]
        return await self._turn(
            OneCall(self._desk), language.phrasebook.say(Phrase("mcp.yes" if is_yes else "mcp.no")), action
        )

    async def state(self) -> State:
        found = await self._wiring.database.read(
            partial(conversations.get, conversation_id=self.conversation)
        )
        return State.load(found.state)

    async def read_back(self) -> ReadBack | None:
        """The one that ends the latest reply, if any."""
        for latest in (await self._wiring.database.read(lambda db: events.public(db, self.conversation, 0)))[
            -1:
        ]:
            if part := latest.part("confirm"):
                return ReadBack(part["action"], latest.text)
        return None

    async def withdraw(self) -> None:
        """Drops a read-back that got no answer, so that no later yes can reach it."""

        def work(db: Connection) -> None:
            conversation = conversations.get(db, self.conversation)
            if conversation.status is Status.BOT:
                interrupt(db, conversation, Status.BOT, self._wiring.clock())
                conversations.save(db, conversation)

        await self._wiring.database.write(work)

    async def _turn(self, brain: Brain, text: str, key: str | None = None) -> Turn:  # type: ignore[return]
        # A client that hangs up must not cut an action off halfway.
        with anyio.CancelScope(shield=True):
            return await take_turn(self._wiring, brain, self._message(text, key))

    async def _screened(self, value: Any) -> Any:
        """Without the secrets that a message would lose, since a tool may store its arguments."""
        if isinstance(value, dict):
            return {name: await self._screened(each) for name, each in value.items()}
        if isinstance(value, list):
            return [await self._screened(each) for each in value]
        if not isinstance(value, str):
            return value
        if not printable(value).strip():
            return ""
        return (await guard_message(self._wiring, await screen(self._wiring, self._message(value)))).text

    def _message(self, text: str, key: str | None = None) -> Message:
        return Message(text, self.conversation, self._caller, key, CHANNEL)


def _as_message(tool: str, arguments: dict[str, Any]) -> str:
    """What the guards judge and staff read. A ticket quotes its message, so that is its summary alone."""
    if tool == open_ticket.name and (summary := _written(arguments.get("summary", "")).strip()):
        return summary
    return "\n".join([tool, *(f"{name}: {_written(value)}" for name, value in arguments.items())])


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
