"""The words of ordering that are the same whatever is on the menu."""

from collections.abc import Sequence
from enum import StrEnum, auto

from deskhand.language import Language
from deskhand.language.patterns import entries


class Role(StrEnum):
    """Those in lower case in a language's `[ordering]` table are described there."""

    FILLER = auto()
    ONE = auto()
    SEVERAL = auto()
    DOZEN = auto()
    HALF_DOZEN = auto()
    TIMES = auto()
    SERVING = auto()
    PORTION = auto()
    THE = auto()
    IT = auto()
    OTHER = auto()
    AMONG = auto()
    AND = auto()
    BUT = auto()
    WITH = auto()
    NOT = auto()
    EXTRA = auto()
    LIGHT = auto()
    ON = auto()
    TO = auto()
    WANT = auto()
    ADD = auto()
    MORE = auto()
    ALSO = auto()
    FEWER = auto()
    ONLY = auto()
    REMOVE = auto()
    SWAP = auto()
    MAKE = auto()
    INSTEAD = auto()
    INSTEAD_OF = auto()
    CORRECTION = auto()
    START_AGAIN = auto()
    TABLE = auto()
    TAKEAWAY = auto()
    EAT_IN = auto()
    NAME = auto()
    SELF = auto()

    NUMBER = auto()
    ITEM = auto()
    OPTION = auto()
    UNKNOWN = auto()
    PAUSE = auto()
    FULL_STOP = auto()


class Grammar:
    def __init__(self, language: Language) -> None:
        listed = language.tables["ordering"]
        self._roles = dict.fromkeys(language.tables["words"]["stop"].split(), Role.FILLER)
        self._roles |= {each: Role(role) for role, some in listed.items() for each in entries(some)}
        self._numbers = language.tables["numbers"]["cardinal"]
        self.longest = max(len(each.split()) for each in self._roles)

    def role(self, plain: Sequence[str]) -> Role | None:
        return self._roles.get(" ".join(plain))

    def knows(self, word: str) -> bool:
        return word in self._roles or word in self._numbers
