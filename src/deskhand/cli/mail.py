"""`deskhand mail`"""

import asyncio

from deskhand.cli.terminal import DeskFolder, open_desk
from deskhand.core.results import Unavailable
from deskhand.desk import Desk
from deskhand.errors import SetupError


def mail(folder: DeskFolder) -> None:
    """Read the mailbox once, and send the replies. `serve` does this by itself."""
    asyncio.run(_read(open_desk(folder)))


async def _read(desk: Desk) -> None:
    from deskhand.channels.email.collecting import collect
    from deskhand.connectors.mail.imap import Imap

    settings = desk.wiring.settings
    if settings.mail.imap is None:
        raise SetupError("This desk has no mailbox. Add [mail.imap] to desk.toml.")
    imap = Imap(settings, settings.mail.imap, desk.engine.secrets)
    async with desk:
        try:
            while not await collect(desk, imap):
                pass
        except Unavailable as error:
            raise SetupError(desk.wiring.say(error.say)) from None
    print(f"Read {imap.name}.")
