"""What differs between the kinds of database."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Engine, exc

from deskhand.errors import DeskhandError

T = TypeVar("T")

WAIT_FOR_WRITER_SECONDS = 15


class Backend(Protocol):
    engine: Engine

    place: str
    """Where it is, for messages. It holds no password."""

    is_shared: bool
    """Servers on other machines may use it too."""

    reads_at_once: bool
    """A reader waits for neither a writer nor a network."""

    def reading(self) -> AbstractContextManager[Connection]: ...

    def writing(self, only: str | None) -> AbstractContextManager[Connection]: ...

    def at_once(self, work: Callable[[Connection], T]) -> tuple[T] | None:
        """The result of a small write, or None if it has not begun because it would have to wait."""

    def explain(self, error: exc.SQLAlchemyError) -> DeskhandError | None:
        """None for a fault in code, such as a broken constraint, which keeps its traceback."""

    def damage(self, db: Connection) -> str | None: ...

    def scrub(self) -> None: ...

    def close(self) -> None: ...
