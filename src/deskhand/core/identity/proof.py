"""A PIN or code on trial, and the verdict, which is all that is kept of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from deskhand.core.identity.hashes import matches


class Way(StrEnum):
    HOST = auto()
    PIN = auto()
    CODE = auto()


class Verdict(StrEnum):
    RIGHT = auto()
    WRONG = auto()
    LOCKED = auto()
    UNNAMED = auto()
    EXPIRED = auto()


@dataclass(frozen=True)
class Proof:
    way: Way
    verdict: Verdict
    customer_id: str | None = None
    attempt: str | None = None


@dataclass(frozen=True)
class Trial:
    way: Way
    secret: str = field(repr=False)

    candidates: Sequence[tuple[str | None, str | None]]
    """Customers' ids and hashes. Empty pairs pad it, so that every trial of one way takes as long."""

    attempt: str | None = None

    def judge(self) -> Proof:
        fitting = [customer for customer, stored in self.candidates if matches(stored, self.secret)]
        # Namesakes who share a PIN cannot be told apart. Their addresses can.
        if len(fitting) != 1:
            return Proof(self.way, Verdict.WRONG)
        return Proof(self.way, Verdict.RIGHT, fitting[0], self.attempt)
