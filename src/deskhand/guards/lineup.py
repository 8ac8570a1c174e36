"""Puts a desk's guards together."""

from collections.abc import Callable, Sequence

from deskhand.config import Settings
from deskhand.core.guarding import Guard
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import Embedder
from deskhand.language import Languages


def line_up(
    settings: Settings,
    own: Sequence[Guard],
    languages: Languages,
    embedder: Callable[[], Embedder | None],
    cache: Cache,
) -> list[Guard]:
    return list(own)
