"""Records laid out for a screen. A reply's text says the same, for channels that have only text."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from deskhand.core.events import Part


@dataclass(frozen=True)
class Card:
    title: str

    rows: Sequence[tuple[str, str]] = ()
    """Each is a label and a value, which may be empty."""

    _: KW_ONLY
    status: str = ""
    total: tuple[str, str] | None = None

    covers: str = ""
    """The lines of the reply that the card takes the place of. It is left out of a reply that lacks them."""

    def as_part(self) -> Part:
        return {
            "type": "card",
            "title": str(self.title),
            "status": str(self.status),
            "rows": [[str(label), str(value)] for label, value in self.rows],
            "total": list(map(str, self.total)) if self.total else None,
            "covers": self.covers,
        }
