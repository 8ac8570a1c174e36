"""What every place that keeps conversations can do with one."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

Row = Mapping[Any, Any]
"""With the columns of the SQL table, wherever it is kept."""

Mark = tuple[int, int, str]
"""A conversation's last event, last answered message and status: all that its customer can see change."""

PUBLIC = "public"


class ConversationStore(Protocol):
    """One conversation with its events and turns, within one transaction."""

    def row(self) -> Row | None: ...

    def add(self, row: Row) -> None: ...

    def save(self, row: Row) -> None: ...

    def append(self, event: Row) -> None: ...

    def events(self, after: int, *, only_public: bool) -> Sequence[Row]: ...

    def delivered(self, key: str) -> int | None:
        """The place in the log of the message that came with a delivery key."""

    def record(self, turn: Row, *, again: bool) -> None: ...

    def answering(self, seq: int) -> Row:
        """The first turn that answered as far as a message."""
