"""`deskhand chat` on a terminal: a prompt, formatted replies, and staff's replies as they come."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from deskhand.cli.terminal import complain, console
from deskhand.cli.transcript import show_event, workings
from deskhand.core.customers import Caller
from deskhand.core.invoke import invoke
from deskhand.core.names import Author, Outcome
from deskhand.desk import Desk
from deskhand.errors import StorageError, UnusableMessage

_PROMPT = "You: "
_POLL_SECONDS = 1


@dataclass
class LiveChat:
    desk: Desk
    conversation: str
    caller: Caller | None
    verbose: bool
    _seen: int = 0
    _screen: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run(self) -> None:
        # Importing it gives `input` line editing and history. Windows has none, and needs none.
        with suppress(ImportError):
            import readline  # noqa: F401
        async with self.desk:
            await self.desk.prepare()
            console().rule(self.desk.wiring.settings.name or "Deskhand", style="dim")
            console().print(f"Conversation {self.conversation}. Ctrl-D leaves.\n", style="dim")
            await self._show_new(own_too=True)
            following = asyncio.create_task(self._follow())
            with suppress(EOFError):
                # Typing happens on another thread, so that timers and staff's replies carry on meanwhile.
                while (line := await invoke(partial(input, _PROMPT), seconds=None)).strip() != "/quit":
                    async with self._screen:
                        await self._send(line)
            following.cancel()
        console().print(f"\nTo continue: --conversation {self.conversation}", style="dim")

    async def _send(self, line: str) -> None:
        try:
            turn = await self.desk.chat(line, conversation=self.conversation, caller=self.caller)
        except (UnusableMessage, StorageError) as error:
            complain(str(error))
            return
        console().print()
        if self.verbose:
            console().print(*(f"  · {each}" for each in workings(turn)), "", sep="\n", style="dim")
        if turn.outcome is Outcome.SILENT:
            console().print("  Sent to the member of staff who has this conversation.\n", style="dim")
        await self._show_new()

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            async with self._screen:
                if await self._show_new(before="\n\n"):
                    console().print(_PROMPT, end="")

    async def _show_new(self, *, own_too: bool = False, before: str = "") -> bool:
        events = await self.desk.history(self.conversation, caller=self.caller, after=self._seen)
        self._seen = events[-1].seq if events else self._seen
        shown = [event for event in events if own_too or event.author is not Author.CUSTOMER]
        if shown:
            console().print(before, end="")
        for event in shown:
            show_event(event)
        return bool(shown)
