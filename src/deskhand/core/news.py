"""What has just happened, for connectors that tell the outside of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection


@dataclass(frozen=True)
class News:
    kind: str
    """Such as "refund.paid"."""

    record: str
    """The id of what it happened to."""

    at: datetime


Listener = Callable[[Connection, News], None]
"""Hears news within the transaction that makes it true. It may add a job, and never calls out itself."""


Services = Mapping[type, Any]


class Listeners(tuple[Listener, ...]):
    pass


def publish(db: Connection, services: Services, news: News) -> None:
    for listener in services[Listeners]:
        listener(db, news)
