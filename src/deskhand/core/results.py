"""What a tool gives back, or raises."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import timedelta
from typing import Generic, TypeVar

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from deskhand.core.cards import Card
from deskhand.core.names import Outcome
from deskhand.core.source import Source
from deskhand.language import Phrase, Words
from deskhand.money import Money

Facts = TypeVar("Facts")


@dataclass(frozen=True)
class Result:
    say: Words
    data: JsonValue = None
    """The same facts as structure, for programs and language models."""

    _: KW_ONLY
    sources: tuple[Source, ...] = ()
    outcome: Outcome = Outcome.ANSWER

    record: str | None = None
    """The record that this concerns, such as a ticket's number. Summaries for staff name it."""

    pending: bool = False
    """It has been started, and something else will finish it."""

    listed: tuple[str, ...] = ()
    """The keys of the options that `say` lists, in order, so that "the second one" can follow."""

    leads_to: str | None = None
    """A tool that `say` ends by offering. A yes calls it with the same arguments, through the gate."""

    then: str | None = None
    """A tool that the gate calls next, with no arguments and no brain. It has the last word of the turn."""

    is_aside: bool = False
    """It only informs, however it was asked for, so a read-back that is waiting still stands."""

    cards: Sequence[Card] = ()


def as_result(returned: object) -> Result:
    """What a tool returned, as a result. Plain data is listed, since the local brain cannot phrase it."""
    if isinstance(returned, Result):
        return returned
    if returned is None or isinstance(returned, Words):
        return Result(returned or Phrase("tool.done"))
    data = to_jsonable_python(returned, fallback=vars)
    if isinstance(data, dict):
        lines = [f"- {name.replace('_', ' ').capitalize()}: {value}" for name, value in data.items()]
    else:
        lines = [f"- {value}" for value in data] if isinstance(data, list) else [str(data)]
    return Result("\n".join(lines) or Phrase("tool.nothing"), data)


@dataclass(frozen=True)
class Plan(Generic[Facts]):
    """What an action would do. The customer's yes is tied to these facts and to this read-back."""

    facts: Facts
    read_back: Words
    _: KW_ONLY
    amount: Money | None = None

    record: str | None = None
    """What it changes, such as an order's number. While staff decide, that takes no other request."""

    approval: Words | bool = False
    """Staff must approve it too. Words tell them why."""

    second_factor: bool = False
    """The customer must have proved who they are in two ways. If they cannot, staff approve instead."""

    in_doubt: bool = False
    """It may not be what the customer meant, so it is read back even where the owner has waived the yes."""

    data: JsonValue = None
    """What is read back, as structure. It is the call's result until the tool has run."""

    cards: Sequence[Card] = ()


class Stop(Exception):
    """A tool ends without having done anything, and says why."""

    def __init__(self, say: Words, *, data: JsonValue = None) -> None:
        super().__init__(say)
        self.say = say
        self.data = data

    @property
    def rule(self) -> str | None:
        """The cause as a code, for the audit trail."""
        return self.say.key if isinstance(self.say, Phrase) else None


class Ask(Stop):
    """The tool needs more from the customer. With `argument`, the answer fills it and the call resumes.

    Each of `buttons` is an answer that the customer can press instead of typing it. A mapping also gives
    the value of `argument` for each, and then no brain reads the answer.
    """

    def __init__(
        self,
        say: Words,
        *,
        argument: str | None = None,
        choices: tuple[str, ...] = (),
        data: JsonValue = None,
        buttons: Sequence[str] | Mapping[str, JsonValue] = (),
        cards: Sequence[Card] = (),
    ) -> None:
        super().__init__(say, data=data)
        self.argument = argument
        self.choices = choices
        self.buttons = buttons or choices
        self.cards = cards


class Unverified(Stop):
    """The visitor must prove who they are, and then the call resumes. `say` may add another way forward."""

    def __init__(self, say: Words = "") -> None:
        super().__init__(say)


class Refused(Stop):
    """A rule forbids it. The customer is told why, and offered a person."""


class NeedsPerson(Stop):
    """Only staff can deal with it. The customer is told `say`, and staff are told `why`."""

    def __init__(self, say: Words, *, why: Words, data: JsonValue = None) -> None:
        super().__init__(say, data=data)
        self.why = why


class Unavailable(Stop):
    """Something that the tool depends on is down, and nothing was changed.

    A job waits at least `retry_after` before it is tried again.
    """

    def __init__(self, say: Words | None = None, *, retry_after: timedelta | None = None) -> None:
        super().__init__(say or Phrase("tool.unavailable"))
        self.retry_after = retry_after
