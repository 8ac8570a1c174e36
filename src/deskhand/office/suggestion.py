"""A reply from the articles, for staff to edit and send."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deskhand.core import spoken
from deskhand.core.conversations import Conversation
from deskhand.core.events import Event
from deskhand.core.names import Author
from deskhand.core.source import Source
from deskhand.desk import Desk

if TYPE_CHECKING:
    from markdown_it.token import Token

_MESSAGES_TRIED = 5


@dataclass(frozen=True)
class Suggestion:
    text: str
    """Without Markdown, since what staff send is shown as it is typed."""

    source: Source


async def suggest(desk: Desk, conversation: Conversation, log: Sequence[Event]) -> Suggestion | None:
    """For the latest message that an article answers, because the very latest is often "a person, please"."""
    sorter = await desk.engine.sorter(spoken.now(desk.wiring, conversation).language)
    asked = [event.text for event in reversed(log) if event.author is Author.CUSTOMER]
    for question in asked[:_MESSAGES_TRIED]:
        if found := await asyncio.to_thread(sorter.search, question):
            return Suggestion(_as_typed(found[0].text), found[0].source)
    return None


def _as_typed(markdown: str) -> str:
    from markdown_it import MarkdownIt

    text = ""
    for block in MarkdownIt("js-default").disable("table").parse(markdown):
        if block.type == "list_item_open":
            text += f"{block.info}{block.markup} "
        elif block.type in ("inline", "fence", "code_block"):
            text += _words(block.children) if block.children else block.content
        elif block.type.endswith("_close") and block.type != "list_item_close":
            text = text.rstrip("\n") + ("\n" if block.level else "\n\n")
    return text.strip()


def _words(tokens: Sequence["Token"]) -> str:
    text = address = ""
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            text += "" if text.endswith(address) else f" ({address})"
        else:
            text += "\n" if token.type.endswith("break") else token.content
    return text
