"""Conversations as they look in a terminal."""

import json
from collections.abc import Iterator

from deskhand.cli.terminal import console
from deskhand.core.events import PRIVATE, Event
from deskhand.core.names import Author
from deskhand.core.records import Turn
from deskhand.language.text import printable

_STYLES = {Author.CUSTOMER: "bold cyan", Author.ASSISTANT: "bold green", Author.STAFF: "bold magenta"}


def show(author: Author, text: str, name: str | None = None, aside: str = "") -> None:
    from rich.markdown import Markdown
    from rich.padding import Padding
    from rich.text import Text

    console().print(
        Text.assemble((printable(name or author.capitalize()), _STYLES[author]), (f"  {aside}", "dim"))
    )
    # Only the assistant writes Markdown. People's words are shown as they typed them.
    body = (
        Markdown(printable(text), hyperlinks=False) if author is Author.ASSISTANT else Text(printable(text))
    )
    console().print(Padding(body, (0, 0, 1, 2)), width=min(console().width, 100))


def show_event(event: Event, aside: str = "") -> None:
    if event.visibility == PRIVATE or event.author is Author.SYSTEM:
        console().print(f"Note: {printable(event.text)}  {aside}\n", style="dim italic")
    else:
        show(event.author, "\n".join([event.text, *_enclosures(event)]), event.author_name, aside)


def _enclosures(event: Event) -> Iterator[str]:
    mail = event.part("mail") or {}
    if mail.get("subject"):
        yield f"[Subject: {mail['subject']}]"
    yield from (
        f"[File, in the console: {part['name']}]" for part in event.parts if part["type"] == "attachment"
    )
    yield from (f"[File, left in the mailbox: {name}]" for name in mail.get("left_out", ()))


def workings(turn: Turn) -> list[str]:
    """Each agent, decision and tool call of a turn."""
    calls = [
        f"call: {call.tool}({json.dumps(call.arguments, ensure_ascii=False)}) → {call.status}"
        for call in turn.actions
    ]
    return [f"agent: {turn.agent}", *turn.decisions, *calls, f"outcome: {turn.outcome}, phase {turn.phase}"]
