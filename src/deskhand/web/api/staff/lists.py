"""What the inbox's list and the tickets' share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query

from deskhand.config import Priority
from deskhand.web.api.staff.shapes import Shown


@dataclass(frozen=True)
class Filters:
    team: str | None = None
    priority: Priority | None = None
    search: Annotated[str, Query(description="Words, a name, an address or a number, in every view.")] = ""
    after: Annotated[str | None, Query(description="The `next` of the page before.")] = None


Chosen = Annotated[Filters, Depends(Filters)]


class Paged(Shown):
    next: str | None
    """Null on the last page. A filtered page may be short, or empty, and still not be the last."""
