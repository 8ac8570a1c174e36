"""What stands between a cart and the kitchen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from deskhand.language import Words


@dataclass(frozen=True)
class Problem:
    say: Words

    kind: Literal["refusal", "question", "notice"] = "refusal"
    """A refusal ends with the offer of a person. After a notice, what is left of the order is read back."""

    buttons: Sequence[str] = ()
    """Answers to a question, for the customer to press."""


def question(say: Words, buttons: Sequence[str] = ()) -> Problem:
    return Problem(say, "question", buttons)


def notice(say: Words) -> Problem:
    return Problem(say, "notice")
