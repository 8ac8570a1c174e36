"""Where an answer came from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    path: str
    """The article's path within `knowledge/`, with forward slashes."""

    title: str
    url: str | None = None
