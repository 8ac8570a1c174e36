"""What a conversation remembers between turns. It is kept here, not in a brain, so brains can be swapped."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from deskhand.core.case import Case


@dataclass
class Waiting:
    """A call that cannot go on until the customer gives an argument, proves who they are or says yes."""

    tool: str
    arguments: dict[str, Any]
    question: str

    argument: str | None = None
    """The argument asked for."""

    choices: list[str] = field(default_factory=list)
    """The keys of the choices offered for it, in the order shown."""

    action: str | None = None
    """The action whose read-back awaits a yes."""

    proof: bool = False
    """It waits for a PIN or a code. `tool` is empty if a wrong one came unasked."""

    asked: int = 1

    unclear: int = 0
    """Answers to the read-back that were neither yes nor no."""

    parts: list[dict[str, Any]] = field(default_factory=list)
    """The cards and buttons that go with the question."""

    values: dict[str, Any] = field(default_factory=dict)
    """The argument's value for each button."""


@dataclass
class LastCall:
    tool: str
    arguments: dict[str, Any]

    leads_to: str | None = None
    """The tool that the latest reply offered to call next."""


@dataclass(frozen=True)
class Series:
    """The choices that a call is still to be made for, one after another, as in "cancel both"."""

    tool: str
    argument: str
    keys: tuple[str, ...]


@dataclass
class State:
    customer: str | None = None
    """Whom all this is about. If somebody else verifies in the same conversation, it starts afresh."""

    language: str | None = None
    """The customer's, once a message has shown it."""

    agent: str | None = None
    """The specialist who holds the conversation."""

    opening: str = ""
    """The first request, which a model still sees when the history has been trimmed."""

    case: Case = field(default_factory=Case)
    waiting: Waiting | None = None

    last_call: LastCall | None = None
    """What was last looked up or done, for "and the other one?"."""

    declined: LastCall | None = None
    """What the latest message said no to, for "actually, yes"."""

    focus: dict[str, str] = field(default_factory=dict)
    """The key last chosen for each argument, which "it" stands for."""

    listed: list[str] = field(default_factory=list)
    """The keys of the records last listed, in order."""

    later: str = ""
    """A second request, which waits until the first is finished."""

    series: Series | None = None

    introduced: bool = False
    offered_person: bool = False
    asked_for_address: bool = False
    doubted_address: bool = False
    withholds_address: bool = False
    has_confirmed: bool = False

    asked_for_proof_at: datetime | None = None
    """For a while after this, digits may be a PIN or a code even if the talk has moved on."""

    code_address: str | None = None
    """Where a visitor last asked for a code to go."""

    misses: int = 0
    """Questions in a row that found no answer."""

    said: dict[str, int] = field(default_factory=dict)
    """How often each phrase with several wordings has been used."""

    memory: dict[str, Any] = field(default_factory=dict)
    """What tools keep for this conversation."""

    @property
    def has_more(self) -> bool:
        """Whether something asked for has yet to be taken up."""
        return bool(self.later or self.series)

    def drop_requests(self) -> None:
        self.waiting, self.later, self.series = None, "", None

    @staticmethod
    def load(stored: object) -> "State":
        return _STORED.validate_python(stored)

    def belonging_to(self, customer_id: str) -> "State":
        if self.customer not in (None, customer_id):
            return State(customer=customer_id, language=self.language, introduced=self.introduced)
        self.customer = customer_id
        return self

    def dump(self) -> dict[str, Any]:
        dumped: dict[str, Any] = _STORED.dump_python(self, mode="json", exclude_defaults=True)
        return dumped


_STORED = TypeAdapter(State)
