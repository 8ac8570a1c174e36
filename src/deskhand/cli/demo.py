"""`deskhand demo`"""

import asyncio
import logging
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from deskhand.cli import serve
from deskhand.cli.inbox import show_items
from deskhand.cli.kitchen import slips
from deskhand.cli.terminal import console, open_desk
from deskhand.cli.transcript import show
from deskhand.core.customers import Caller
from deskhand.core.names import Author
from deskhand.desk import Desk
from deskhand.folder import Folder
from deskhand.office.inbox import Inbox
from deskhand.office.kitchen import Kitchen
from deskhand.office.team import Team, random_password
from deskhand.web import web_app

_SAAS = [
    (
        "It answers from the articles, and knows what it does not know",
        None,
        ["I forgot my password", "How long does the e-mail take?", "Do you have an Android app?"],
    ),
    (
        "It routes to a team, and takes two requests at once",
        None,
        ["I was charged twice this month. Also, what are your opening hours?", "maria@example.com"],
    ),
    (
        "It acts only after a yes, which code reads",
        Caller("C-2002"),
        ["Please pause my plan", "2 months", "Actually, make it three", "Yes please"],
    ),
    (
        "It hands over, with the true place in the queue",
        None,
        ["I can't sign in", "Tried that. Look at ticket 1042", "I've waited two days. Get me a person."],
    ),
]


_SHOP = [
    (
        "A shop: it checks who is asking, and reads a refund back",
        None,
        ["I'd like my money back", "John Doe, 1234", "The laptop", "Yes, if it's free", "Yes"],
    ),
    ("Its rules hold", Caller("C-1002"), ["Refund the mouse", "Then refund order ORD-5004"]),
    ("Above a limit, staff decide", Caller("C-1004"), ["Please refund the monitors", "2468", "Go ahead"]),
]

_RESTAURANT = [
    (
        "A restaurant: the cart, the prices and the stock are in code",
        None,
        [
            "I'm Ana, at table 7. A pizza, two burgers with no onions and two sodas, please",
            "Swap the sodas for a salad",
            "Yes",
        ],
    ),
]


def demo() -> None:
    """Watch three sample desks at work. They leave nothing behind. On a terminal, it then serves the shop."""
    # Each desk would give the same warnings, such as that the model is out of reach.
    logged: list[str] = []
    for handler in logging.getLogger("deskhand").handlers:
        handler.addFilter(lambda record: _is_new(record.getMessage(), logged))
    with tempfile.TemporaryDirectory() as temporary:
        for template, scenes in (("saas", _SAAS), ("restaurant", _RESTAURANT), ("shop", _SHOP)):
            asyncio.run(_perform(open_desk(_fresh(Path(temporary), template)), scenes))
        console().print("\nMake your own:  deskhand init my-desk --template saas  &&  deskhand chat my-desk")
        if sys.stdin.isatty() and sys.stdout.isatty():
            _open_shop(_fresh(Path(temporary), "shop"))


def _fresh(within: Path, template: str) -> Path:
    """A new desk, which keeps what the last one has learnt of the language."""
    from deskhand.office.starters import create

    folder = Path(tempfile.mkdtemp(dir=within))
    create(folder, template)
    if learnt := next(within.glob(f"*/{Folder(folder).cache.name}"), None):
        learnt.rename(Folder(folder).cache)
    return folder


def _open_shop(folder: Path) -> None:
    from deskhand.channels.listening import origin_of
    from deskhand.web import showroom

    desk = open_desk(folder)
    app, password = web_app(desk), random_password()
    app.include_router(showroom.router)
    asyncio.run(Team(desk, "demo").add("Sam", password))
    console().rule("Try it in a browser", style="dim")
    with serve.until_stopped(serve.LOOPBACK, 0) as listener:
        origin = origin_of(listener)
        notice = (
            f"  Shop    {origin}/shop\n"
            f"  Staff   {origin}/staff  (name: Sam, password: {password})\n"
            f"  Outbox  {Folder(folder).outbox}"
        )
        asyncio.run(serve.run(desk, app, listener, notice))


def _is_new(message: str, logged: list[str]) -> bool:
    logged.append(message)
    return logged.count(message) == 1


async def _perform(desk: Desk, scenes: Sequence[tuple[str, Caller | None, list[str]]]) -> None:
    async with desk:
        await desk.engine.sorter()
        inbox = Inbox(desk, "Sam")
        await inbox.waiting()
        for number, (title, caller, messages) in enumerate(scenes, 1):
            console().rule(title, style="dim")
            for message in messages:
                show(Author.CUSTOMER, message)
                turn = await desk.chat(message, conversation=f"demo-{number}", caller=caller)
                show(Author.ASSISTANT, turn.reply, aside=turn.outcome)
        if "restaurant" in desk.wiring.settings.skills:
            kitchen = Kitchen(desk, "Sam")
            console().rule("What the kitchen sees", style="dim")
            console().print(slips(kitchen, await kitchen.orders(), desk.wiring.clock()))
        else:
            console().rule("What staff see", style="dim")
            show_items(await inbox.waiting(), desk.wiring.clock())
