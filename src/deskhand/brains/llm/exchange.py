"""One agent's talk with a model during one turn, in no provider's form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class ModelFault(Exception):
    """The model gave nothing usable. The text says why, and holds nothing that the provider wrote."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(why)
        self.detail = detail
        """The provider's own words, for `doctor` alone: they may quote a customer."""


class Offer(NamedTuple):
    """A tool, as a model sees it."""

    name: str
    description: str
    schema: dict[str, Any]


class Line(NamedTuple):
    is_ours: bool
    text: str


@dataclass
class Move:
    """What a model wants to do. Plain text is a move too: "reply", with the argument "text"."""

    tool: str

    arguments: dict[str, Any] | None
    """None if they were no JSON object."""

    response: Any = None
    """As it came, since a provider checks that the model's thinking is replayed untouched."""

    answer: str = ""
    """What the model is told came of it."""


@dataclass
class Exchange:
    """Earlier turns appear only as text, so no trimming can part a tool call from its result."""

    standing: str
    """The prompt's start, the same in every conversation, so that providers can cache it."""

    briefing: str
    transcript: Sequence[Line]
    offers: Sequence[Offer]
    moves: list[Move] = field(default_factory=list)


def object_of(required: dict[str, Any], optional: dict[str, Any] | None = None) -> dict[str, Any]:
    properties = required | (optional or {})
    return {
        "type": "object",
        "properties": properties,
        "required": [*required],
        "additionalProperties": False,
    }


def one_of(values: Sequence[str]) -> dict[str, Any]:
    return {"type": "string", "enum": [str(value) for value in values]}
