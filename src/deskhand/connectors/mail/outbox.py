"""Mail as files in a folder, until there is a server."""

from dataclasses import dataclass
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
