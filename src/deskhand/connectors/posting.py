"""An address that is only ever posted to, such as a webhook's."""

import socket
from collections.abc import Mapping
from functools import partial
from urllib.parse import urlsplit

from deskhand.connectors.http import Service
from deskhand.core.invoke import invoke
from deskhand.core.results import Unavailable


class Receiver:
    def __init__(self, name: str, url: str, seconds: float) -> None:
        self._name, self._url, self._seconds = name, url, seconds
        self._service = Service(name, seconds)

    async def post(self, body: str, headers: Mapping[str, str] | None = None) -> int:
        """The answer's status. Its body is never read, since it may have no end."""
        sent = {"content": body.encode(), "headers": {"Content-Type": "application/json", **(headers or {})}}
        try:
            call = partial(self._service.call, "POST", self._url, reads_body=False, **sent)
            status: int = (await invoke(call, self._seconds)).status_code
        except TimeoutError:
            raise Unavailable(f"{self._name} did not answer within {self._seconds:g} seconds.") from None
        return status

    async def knock(self) -> None:
        """Connects and sends nothing, since any request might be taken for an event."""
        parts = urlsplit(self._url)
        place = parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
        try:
            await invoke(lambda: socket.create_connection(place, self._seconds).close(), self._seconds)
        except (OSError, UnicodeError) as error:
            raise Unavailable(f"{self._name} could not be reached ({type(error).__name__}).") from None
