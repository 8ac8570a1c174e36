"""What the inbox's list and the tickets' share: the choices in their addresses."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends


@dataclass(frozen=True)
class Filters:
    view: str = ""
    team: str = ""
    priority: str = ""
    q: str = ""
    after: str = ""

    @property
    def arguments(self) -> dict[str, Any]:
        """For the `page` of an inbox or of tickets."""
        given = {"view": self.view, "team": self.team, "priority": self.priority, "search": self.q}
        return {name: value for name, value in (given | {"after": self.after}).items() if value}

    def query(self, **changes: str) -> str:
        """The end of an address that keeps these choices."""
        kept = urlencode({name: value for name, value in (vars(self) | changes).items() if value})
        return f"?{kept}" if kept else ""


Chosen = Annotated[Filters, Depends(Filters)]
