"""`deskhand chat`"""

import asyncio
import sys
import uuid
from dataclasses import asdict, dataclass
from typing import Annotated, TextIO

import typer

from deskhand.cli.terminal import AsJson, DeskFolder, open_desk, print_json, results
from deskhand.cli.transcript import workings
from deskhand.core.customers import Caller
from deskhand.core.names import Author, Outcome, Phase
from deskhand.core.records import Turn
from deskhand.desk import Desk
from deskhand.errors import UnusableMessage
from deskhand.language.text import printable


def chat(
    folder: DeskFolder,
    as_json: AsJson = False,
    each: Annotated[bool, typer.Option("--each", help="Start a new conversation for each line.")] = False,
    conversation: Annotated[
        str | None, typer.Option(metavar="ID", help="Continue or name a conversation.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(metavar="ID", help="A signed-in customer's id or e-mail address.")
    ] = None,
    role: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A role of the signed-in customer. It can be repeated."),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show each agent, tool call and decision.")
    ] = False,
) -> None:
    """Talk to a desk as a customer. From a pipe, it takes one message a line."""
    if each and conversation:
        raise typer.BadParameter("--each starts new conversations, so it cannot go with --conversation.")
    if role and user is None:
        raise typer.BadParameter("--role needs --user.")
    caller = None if user is None else Caller(user, role or ())
    if sys.stdin.isatty() and not as_json and not each:
        from deskhand.cli.live_chat import LiveChat

        asyncio.run(LiveChat(open_desk(folder), conversation or new_id(), caller, verbose).run())
        return
    with results() as out:
        asyncio.run(_Pipe(open_desk(folder), caller, out, as_json, verbose).run(conversation, each))


def new_id() -> str:
    return uuid.uuid4().hex[:12]


@dataclass
class _Pipe:
    desk: Desk
    caller: Caller | None
    out: TextIO
    as_json: bool
    verbose: bool

    async def run(self, named: str | None, each: bool) -> None:
        conversation = named or new_id()
        async with self.desk:
            if named:
                await self._show_missed(named)
            # Waiting for a line holds up the worker, so each turn's mail goes out before its reply.
            for line in sys.stdin.buffer:
                text = line.decode(errors="replace").rstrip("\r\n")
                turn = await self._answer(text, new_id() if each else conversation)
                await self.desk.engine.worker.catch_up()
                self._print(turn)

    async def _show_missed(self, conversation: str) -> None:
        """Shows what staff have written since the customer last did."""
        await self.desk.run_due()
        history = await self.desk.history(conversation, caller=self.caller)
        last = max((event.seq for event in history if event.author is Author.CUSTOMER), default=0)
        for event in history:
            if event.seq > last and event.turn_id is None:
                name = event.author_name or event.author.capitalize()
                print(printable(f"{name}: {event.text}\n"), file=sys.stderr if self.as_json else self.out)

    async def _answer(self, text: str, conversation: str) -> Turn:
        try:
            return await self.desk.chat(text, conversation=conversation, caller=self.caller)
        except UnusableMessage as error:
            # Every line gets its line back, or the rest of a batch would be out of step.
            return Turn("", conversation, Outcome.DECLINE, "lead", Phase.GREET, reply=str(error))

    def _print(self, turn: Turn) -> None:
        if self.verbose:
            print(*(printable(f"· {line}") for line in workings(turn)), sep="\n", file=sys.stderr)
        if self.as_json:
            sources, actions = [asdict(each) for each in turn.sources], [vars(each) for each in turn.actions]
            print_json(self.out, vars(turn) | {"sources": sources, "actions": actions})
        elif turn.reply:
            print(printable(turn.reply), end="\n\n", file=self.out, flush=True)
