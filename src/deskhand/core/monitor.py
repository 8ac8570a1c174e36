"""What operators may see of a desk's work: names, counts and times, and nothing about a customer."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from deskhand.core.records import Turn

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider

log = logging.getLogger(__name__)

Facts = dict[str, str | int | float]


class Monitor:
    def __init__(self, traces: "TracerProvider | None" = None) -> None:
        self._traces, self._tracer = traces, traces.get_tracer("deskhand") if traces else None
        self.hearers: list[Callable[[Turn, float], None]] = []
        """Each is told of every turn, and its seconds."""

    @contextmanager
    def span(self, name: str) -> Iterator[Facts]:
        """Gives a place for what is learnt within it."""
        facts: Facts = {}
        if self._tracer is None:
            yield facts
            return
        # An error's own words may quote a customer.
        quiet = self._tracer.start_as_current_span(
            name, record_exception=False, set_status_on_exception=False
        )
        with quiet as span:
            try:
                yield facts
            except Exception as error:
                facts["error.type"] = type(error).__name__
                raise
            finally:
                span.set_attributes(facts)

    def tell(self, turn: Turn, seconds: float) -> Mapping[str, str | int | float]:
        for hear in self.hearers:
            hear(turn, seconds)
        facts: Facts = {
            "turn": turn.id,
            "outcome": turn.outcome.value,
            "agent": turn.agent,
            "brain": turn.brain or "code",
            "tools": " ".join(f"{call.tool}:{call.status}" for call in turn.actions),
            "model_calls": turn.model_calls,
            "seconds": round(seconds, 3),
        }
        log.info("A turn ended.", extra={"facts": facts})
        return facts

    def flush(self) -> None:
        if self._traces:
            self._traces.force_flush()
