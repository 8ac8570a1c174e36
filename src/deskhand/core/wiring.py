"""The parts of a desk that the core works with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from deskhand.config import Settings
from deskhand.core.agents import Agent
from deskhand.core.customers import Customers, OwnCustomers
from deskhand.language import Language
from deskhand.store import Database

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Wiring:
    settings: Settings
    language: Language
    database: Database
    agents: Mapping[str, Agent]
    clock: Clock
    customers: Customers = field(default_factory=OwnCustomers)
