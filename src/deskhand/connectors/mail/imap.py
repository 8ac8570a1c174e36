"""Mail in, from an IMAP folder. Nothing there is moved or deleted."""

import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from deskhand.config import Settings
from deskhand.config.mail import ImapSettings
from deskhand.connectors.connector import Secrets
from deskhand.connectors.mail.login import login
from deskhand.core.results import Unavailable

MOST_BYTES = 40_000_000


@dataclass(frozen=True)
class Fetched:
    raw: bytes

    is_whole: bool
    """Of a message that is too large, only the headers are fetched."""


class Folder:
    """An open folder. Its calls block."""

    def __init__(self, client: IMAPClient, selected: dict[bytes, Any]) -> None:
        self._client = client
        self.count: int = selected[b"EXISTS"]
        self.validity: int = selected[b"UIDVALIDITY"]
        """When this changes, the server has numbered its messages afresh."""

    def newest(self) -> int:
        return max(self._client.search(["UID", "*"]), default=0) if self.count else 0

    def from_on(self, uid: int) -> Sequence[int]:
        # "n:*" takes in the newest message even when that is below n (RFC 3501, 6.4.8).
        found = self._client.search(["UID", f"{uid}:*"]) if self.count else []
        return sorted(each for each in found if each >= uid)

    def unread_since(self, day: date) -> Sequence[int]:
        return sorted(self._client.search(["UNSEEN", "SINCE", day]))

    def fetch(self, uid: int) -> Fetched | None:
        """None if somebody has just removed it. It stays unread."""
        size = self._client.fetch([uid], ["RFC822.SIZE"]).get(uid, {}).get(b"RFC822.SIZE", 0)
        section = "" if size <= MOST_BYTES else "HEADER"
        found = self._client.fetch([uid], [f"BODY.PEEK[{section}]"]).get(uid, {})
        raw = found.get(f"BODY[{section}]".encode())
        return Fetched(raw, not section) if raw else None

    def mark_read(self, uid: int) -> None:
        self._client.add_flags([uid], [SEEN], silent=True)


class Imap:
    def __init__(self, settings: Settings, imap: ImapSettings, secrets: Secrets) -> None:
        mail, self._imap, self._seconds = settings.mail, imap, settings.limits.tool_seconds
        username = imap.username or mail.username or mail.sender or ""
        self._login = login(settings, secrets, username, imap.password_env or mail.password_env)
        self.name = f"{username} at {imap.host}, {imap.folder}"

    @contextmanager
    def opened(self) -> Iterator[Folder]:
        """Whatever goes wrong with it may pass, or be mended in the settings."""
        imap, tls = self._imap, ssl.create_default_context()
        try:
            with IMAPClient(
                imap.host, imap.port, ssl=imap.security == "tls", ssl_context=tls, timeout=self._seconds
            ) as client:
                if imap.security == "starttls":
                    client.starttls(tls)
                self._sign_in(client)
                yield Folder(client, client.select_folder(imap.folder))
        except ssl.SSLError as error:
            raise Unavailable(f"{imap.host}: {error}. Check mail.imap.port and mail.imap.security.") from None
        except (OSError, IMAPClientError, UnicodeError) as error:
            raise Unavailable(f"{imap.host}, port {imap.port}: {str(error)[:200]}") from None

    def _sign_in(self, client: IMAPClient) -> None:
        username, key = self._login.username, self._login.key
        try:
            if not isinstance(key, str):
                client.oauth2_login(username, key.get())
            elif key.isascii():
                client.login(username, key)
            else:
                client.plain_login(username, key)  # LOGIN carries only ASCII.
        except LoginError:
            self._login.turned_down()
            what = "password" if isinstance(key, str) else "OAuth token"
            raise Unavailable(f"{self._imap.host} did not accept the {what} of {username}.") from None
