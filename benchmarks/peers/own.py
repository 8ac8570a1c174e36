"""Deskhand as a contender: with the peers' eight tools, or as the starter shop."""

from contextlib import asynccontextmanager
from functools import partial

from benchmarks.desks import run
from benchmarks.mock_model import NAME
from benchmarks.peers import shop

_CHANGES = {
    "refund_order": "Refund {order}?",
    "cancel_order": "Cancel {order}?",
    "change_address": "Send {order} to {address}?",
}
_OFF = {"messages": "off", "sources": "off", "replies": "off"}
_NO_GUARDS = {
    **dict.fromkeys(("injection", "abuse", "personal_data"), _OFF),
    # Nothing keeps secrets in a message.
    "secrets": {"sources": "off", "replies": "off"},
}


def declared_tools():
    from deskhand import tool

    return [
        tool(confirm=_CHANGES[each.__name__])(each) if each.__name__ in _CHANGES else tool(each)
        for each in shop.TOOLS
    ]


@asynccontextmanager
async def _eight_tools(url, folder, **more):
    from deskhand import Desk

    settings = {
        "name": "Acme Store",
        "skills": [],
        "model": f"openai-chat:{NAME}",
        "model_url": url,
        "database_url": f"sqlite:///{folder / 'history.db'}",
        "agents": {"lead": {"instructions": shop.INSTRUCTIONS}},
        **more,
    }
    async with _chatting(Desk(settings, tools=declared_tools(), cache=folder / "cache")) as chat:
        yield chat


@asynccontextmanager
async def _starter_shop(url, folder, brain):
    from deskhand import Desk

    run("init", folder, "--template", "shop")
    (folder / ".env").write_text(
        f"DESKHAND_MODEL=openai-chat:{NAME}\nDESKHAND_MODEL_URL={url}\nDESKHAND_BRAIN={brain}\n"
    )
    async with _chatting(Desk.open(folder)) as chat:
        yield chat


@asynccontextmanager
async def _chatting(desk):
    async def chat(conversation, text):
        turn = await desk.chat(text, conversation=conversation)
        if not desk.wiring.settings.skills:
            return turn.reply
        # The starter's tools are its own, and keep no tally.
        shop.called += [each.tool for each in turn.actions if each.status in ("done", "pending")]
        return turn.reply

    async with desk:
        await desk.prepare()
        wants_model = desk.wiring.settings.knowledge.embedding_model != "words"
        if wants_model and not desk.engine.sorters.embedder().knows_meaning:
            raise SystemExit("The embedding model is out of reach, and a desk without it would look faster.")
        yield chat


BARE, UNGUARDED, GUARDED = "guards off, no embedding model", "guards off", "guards on"
DESKS = {
    BARE: partial(_eight_tools, guards=_NO_GUARDS, knowledge={"embedding_model": "words"}),
    UNGUARDED: partial(_eight_tools, guards=_NO_GUARDS),
    GUARDED: _eight_tools,
    "llm": partial(_starter_shop, brain="llm"),
    "hybrid": partial(_starter_shop, brain="hybrid"),
}
