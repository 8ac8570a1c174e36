"""What the desks that staff work at have in common."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from deskhand.core.message import checked_text
from deskhand.desk import Desk
from deskhand.errors import InputError, NotFound

_SHORTEST_ID = 4


class _Named(Protocol):
    @property
    def id(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


class Staff:
    def __init__(self, desk: Desk, staff: str) -> None:
        if not staff.strip():
            raise InputError("A member of staff needs a name.")
        self._wiring, self._staff = desk.wiring, staff.strip()

    def _checked_reason(self, reason: str) -> str:
        return checked_text(reason, self._wiring) if reason.strip() else ""


def record_numbers(name: str) -> list[str]:
    """What a record's number may be, since a shell makes staff leave out its "#"."""
    return [name.strip(), f"#{name.strip()}"]


def starting(name: str) -> str:
    """The start of an id, as staff type it."""
    return name.strip().lower() if len(name.strip()) >= _SHORTEST_ID else "\n"


def only(found: Sequence[Named], name: str, kind: str) -> Named:
    if not found:
        raise NotFound(f"There is no {kind} '{name}'. Give the id from the list.")
    if len(found) > 1:
        raise InputError(
            f"'{name}' fits several: {', '.join(each.id for each in found[:5])}. Give one of those."
        )
    return found[0]
