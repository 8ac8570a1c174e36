"""What a turn's thinking has cost so far."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Usage:
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    cost_micros: int = 0
    """Millionths of a US dollar."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )


@dataclass
class Effort:
    """Brains keep nothing themselves, so what must last from one step of a turn to the next is here."""

    brain: str | None = None
    """Which one answered: "local", "llm", or "fallback" where the local brain stood in for a model."""

    usage: Usage = field(default_factory=Usage)

    deadline: float | None = None
    """On the event loop's clock. It is set by the first call to a model."""

    scratch: dict[Any, Any] = field(default_factory=dict)
