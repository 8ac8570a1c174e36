import re
from datetime import UTC, datetime

import httpx2
import pytest
from standins.post_office import PASSWORD

from deskhand import web_app
from deskhand.channels.email import collecting
from deskhand.core import conversations, events
from deskhand.store import schema

URL = "https://help.acme.example"


class Mailroom:
    """The sample shop with a mailbox. Its brain reads a message as a call: see `helpers.Obedient`."""

    def __init__(self, desk, post, clock):
        self.desk, self.post, self.clock = desk, post, clock

    async def __call__(self, *letters):
        """Delivers some mail, lets the desk work, and gives what it has sent meanwhile."""
        before = len(self.post.sent)
        for each in letters:
            self.post.drop(each)
        await collecting.watch(self.desk)
        await self.desk.run_due()
        return self.post.sent[before:]

    async def open(self, mail, choice=None):
        """Opens the link in a mail or, with `choice`, presses a button there."""
        [link] = re.findall(rf"{URL}\S+", mail.get_content())
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(web_app(self.desk))) as browser:
            return await (browser.post(link, data={"choice": choice}) if choice else browser.get(link))

    @property
    def conversations(self):
        with self.desk.wiring.database.reading() as db:
            return conversations.where(db, schema.conversations.c.channel == "email")

    @property
    def log(self):
        """That of the only conversation."""
        [conversation] = self.conversations
        with self.desk.wiring.database.reading() as db:
            return events.everything(db, conversation.id)

    @property
    def stored(self):
        with self.desk.wiring.database.reading() as db:
            return str([db.execute(table.select()).all() for table in schema.metadata.sorted_tables])


@pytest.fixture
def mailroom(open_shop, post, clock):
    clock.now = datetime.now(UTC)  # Dovecot dates mail by the real one.

    def make(mode="on", mail=None, **changes):
        changes |= {"channels": {"email": mode}} if mode else {}
        changes.setdefault("secrets", {"DESKHAND_MAIL_PASSWORD": PASSWORD})
        return Mailroom(
            open_shop(mail=post.settings | (mail or {}), web={"url": URL}, **changes), post, clock
        )

    return make
