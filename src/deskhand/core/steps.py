"""What a brain sees, and the steps that it may propose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from deskhand.config import Priority
from deskhand.core.actions import Action
from deskhand.core.agents import Agent
from deskhand.core.context import Context
from deskhand.core.effort import Effort
from deskhand.core.events import Event
from deskhand.core.names import Outcome, Reason
from deskhand.core.results import Result
from deskhand.core.source import Source
from deskhand.core.state import Series
from deskhand.language import Words


@dataclass(frozen=True)
class Reading:
    """How a brain understood the request. It shapes summaries and records, and permits nothing."""

    problem: str = ""
    """The customer's words, if they raise a new matter."""

    goes_on: bool = False
    """The problem is more of the matter in hand, and does not replace it."""

    topic: str | None = None
    confidence: float | None = None

    sure: bool = False
    """Sure enough of the topic for it to decide the team and the priority."""

    priority: Priority | None = None
    """It can raise the topic's own, but not lower it."""

    phase: str | None = None
    """The phase that the conversation has moved to."""

    flagged_by: tuple[str, ...] = ()
    """The guards that flagged an article or a result on its way to a model."""

    rest: str = ""
    """A second request in the same message, to be taken next."""

    series: Series | None = None
    """The other choices that the call is meant for."""

    why: str = ""


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)

    any_agent: bool = field(default=False, kw_only=True)
    """If the tool is a colleague's, that colleague takes the conversation and makes the call."""

    reading: Reading = field(default=Reading(), kw_only=True)


@dataclass(frozen=True)
class Reply:
    say: Words
    outcome: Outcome = Outcome.ANSWER
    sources: tuple[Source, ...] = ()

    offers_person: bool = False

    missed: bool = False
    """The question was fair but found no answer. Code offers a person, and after too many fetches one."""

    cancels: bool = False
    """The customer no longer wants the call that is waiting."""

    reading: Reading = field(default=Reading(), kw_only=True)


@dataclass(frozen=True)
class Handoff:
    reason: Reason | str = Reason.PERSON
    priority: Priority | None = None

    summary: str = ""
    """Left empty, code writes it from the conversation."""

    meanwhile: Reply | None = field(default=None, kw_only=True)
    """What may help while the customer waits."""

    reading: Reading = field(default=Reading(), kw_only=True)


@dataclass(frozen=True)
class Transfer:
    """Hands the conversation to a colleague, who proposes the next step."""

    agent: str
    reading: Reading = field(default=Reading(), kw_only=True)


@dataclass(frozen=True)
class Consult:
    """Asks a colleague a question. The answer comes back as an observation."""

    agent: str
    question: str
    reading: Reading = field(default=Reading(), kw_only=True)


Step = Call | Reply | Handoff | Transfer | Consult


@dataclass(frozen=True)
class Observation:
    """What came of a step that did not end the turn: a result, or the fault in the step."""

    action: Action | None
    result: Result | None = None
    fault: str = ""


@dataclass(frozen=True)
class View:
    text: str
    """The request: everything that the customer has said since the last reply."""

    history: Sequence[Event]
    """The latest of what came before it, as the customer saw it."""

    agent: Agent
    phase: str
    context: Context
    observations: Sequence[Observation] = ()

    colleagues: Sequence[Agent] = ()
    """The agents that this one may consult, or hand the conversation to."""

    asked_by: str | None = None
    """The colleague whose question `text` is. The reply goes to them, and not to the customer."""

    said: str = ""
    """The reply so far, where code has already dealt with another part of the message."""

    effort: Effort = field(default_factory=Effort)


class Brain(Protocol):
    async def propose(self, view: View) -> Step: ...
