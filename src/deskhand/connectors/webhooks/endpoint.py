"""One receiver of webhooks. A delivery is written down with its cause, so every attempt sends the same."""

import uuid
from functools import partial
from http import HTTPStatus

from sqlalchemy import Connection, select

from deskhand.config.webhooks import WebhookSettings
from deskhand.connectors.connector import Secrets
from deskhand.connectors.posting import Receiver
from deskhand.connectors.webhooks import bodies
from deskhand.connectors.webhooks.signing import Signer
from deskhand.core import jobs
from deskhand.core.news import News
from deskhand.core.results import Refused, Unavailable
from deskhand.core.wiring import Wiring, utc_now
from deskhand.store.tables.outside import deliveries

# Any other 4xx is most often a secret or a route that somebody is about to mend.
_ABOUT_THE_BODY = (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)


class Endpoint:
    def __init__(self, settings: WebhookSettings, secrets: Secrets, seconds: float) -> None:
        self._settings, self._name = settings, settings.label
        self._signer = Signer(secrets, settings.secret_env)
        self._receiver = Receiver(self._name, settings.url, seconds)
        self._own = deliveries.c.endpoint == self._name
        self.job = f"webhook:{self._name}"

    def hear(self, db: Connection, news: News) -> None:
        if news.kind in self._settings.events:
            key = f"msg_{uuid.uuid4().hex}"
            delivery = {"endpoint": self._name, "id": key, "body": bodies.of(db, news), "met_gone": False}
            db.execute(deliveries.insert(), delivery)
            jobs.add(db, self.job, key, news.at)

    async def deliver(self, wiring: Wiring, key: str) -> None:
        body, is_switched_off = await wiring.database.read(partial(self._find, key=key))
        if body is None:
            return
        # The receiver checks the timestamp against the real clock, whatever the desk's says.
        headers = self._signer.headers(key, body, utc_now())
        status = HTTPStatus.GONE if is_switched_off else await self._receiver.post(body, headers)
        if status == HTTPStatus.GONE:
            await wiring.database.write(partial(self._switch_off, key=key))
            raise Refused(
                f"{self._name} has answered 410, so it gets nothing until a retry by staff succeeds."
            )
        if not 200 <= status < 300:
            hint = " Redirects are not followed." if status < 400 else ""
            fault = Refused if status in _ABOUT_THE_BODY else Unavailable
            raise fault(f"{self._name} answered {status}.{hint}")
        await wiring.database.write(partial(self._delivered, key=key))

    async def check(self, wiring: Wiring) -> str:
        if self._signer.is_weak:
            raise Refused(f"{self._settings.secret_env} could be guessed. Use at least 24 random bytes.")
        await self._receiver.knock()
        in_clear = ", unencrypted" if self._settings.url.startswith("http:") else ""
        return f"{self._name} takes connections{in_clear}; nothing was sent"

    def _find(self, db: Connection, key: str) -> tuple[str | None, bool]:
        """A delivery that has met a 410 comes again only when staff retry it, so that one is sent."""
        row = db.execute(select(deliveries).where(self._own, deliveries.c.id == key)).first()
        if row is None:
            return None, False
        gone = select(deliveries.c.id).where(self._own, deliveries.c.met_gone).limit(1)
        return row.body, not row.met_gone and db.scalar(gone) is not None

    def _switch_off(self, db: Connection, key: str) -> None:
        db.execute(deliveries.update().where(self._own, deliveries.c.id == key), {"met_gone": True})

    def _delivered(self, db: Connection, key: str) -> None:
        db.execute(deliveries.delete().where(self._own, deliveries.c.id == key))
        db.execute(deliveries.update().where(self._own, deliveries.c.met_gone), {"met_gone": False})
