"""What a connector adds to a desk."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from deskhand.core.news import Listener
from deskhand.core.wiring import Handler, Wiring
from deskhand.errors import SetupError

Secrets = Mapping[str, str | None]


class Caution(str):
    """What `check` found, where that deserves a warning."""


@dataclass(frozen=True)
class Connector:
    name: str

    check: Callable[[Wiring], Awaitable[str]]
    """For `doctor`: says what it found, or raises `Unavailable` or `Refused`. It changes nothing outside."""

    plugs: Mapping[str, object] = field(default_factory=dict)
    """What it stands in for, by the names of `Desk`'s arguments, such as "payments"."""

    handlers: Mapping[str, Handler] = field(default_factory=dict)
    listener: Listener | None = None


def secret(secrets: Secrets, variable: str, what: str) -> str:
    value = (secrets.get(variable) or "").strip()
    if not value:
        raise SetupError(f"Put {what} in .env as {variable}.")
    return value
