"""What the core asks of whatever carries its e-mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol


@dataclass(frozen=True)
class Mail:
    id: str
    """The same on every attempt, so that a mailbox can tell a repeat."""

    to: str
    subject: str
    text: str
    date: datetime

    answers: Sequence[str] = ()
    """The Message-IDs of the thread that it continues, the latest last."""

    is_automatic: bool = True
    """False if a person wrote it."""


class Mailer(Protocol):
    @property
    def delivers(self) -> bool:
        """False if mail never leaves the machine. Customers are then not told that anything was sent."""

    def send(self, mail: Mail) -> None:
        """Raises `Refused` if trying again is no use."""
