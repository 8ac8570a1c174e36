"""Mail as files in a folder, until there is a server."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from email import policy
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from pathlib import Path

from deskhand.config import Settings
from deskhand.connectors.mail.composing import compose
from deskhand.core.mail import Mail


@dataclass(frozen=True)
class Outbox:
    folder: Path
    settings: Settings
    delivers = False

    def send(self, mail: Mail) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = self.folder / f".{mail.id}"
        unfinished.write_bytes(bytes(compose(mail, self.settings)))
        unfinished.replace(self.folder / f"{mail.date:%Y%m%d-%H%M%S-%f}-{mail.id[:8]}.eml")

    def discard(self, is_unwanted: Callable[[str, datetime], bool]) -> None:
        """Asks of each mail by its recipient, in lower case, and its date."""
        for file in self.folder.glob("*.eml"):
            mail = BytesHeaderParser(policy=policy.default).parsebytes(file.read_bytes())
            if (
                mail["To"]
                and mail["Date"]
                and is_unwanted(parseaddr(mail["To"])[1].lower(), mail["Date"].datetime)
            ):
                file.unlink(missing_ok=True)
