"""The words of ordering that are the same whatever is on the menu."""

from collections.abc import Sequence
from enum import Flag, auto

from deskhand.language import Language
from deskhand.language.patterns import entries

ASKING = ("price", "contents", "has_in_it", "choices", "stocked", "whole_menu", "compares")


class Role(Flag):
    """What a word does in an order. A language's `[ordering]` table lists the words for each."""

    FILLER = auto()
    ONE = auto()
    SEVERAL = auto()
    DOZEN = auto()
    HALF_DOZEN = auto()
    THOUSAND = auto()
    MEASURE = auto()
    UNIT = auto()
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
    OFF = auto()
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
    NOTE = auto()
    PREPARATION = auto()
    UNKNOWN = auto()

    # These come from the menu and the message.
    NUMBER = auto()
    TALLY = auto()
    ITEM = auto()
    OPTION = auto()
    PAUSE = auto()
    FULL_STOP = auto()
    EDGE = auto()

    MARK = PAUSE | FULL_STOP
    SEAM = AND | BUT | MARK
    PLACE = TABLE | TAKEAWAY | EAT_IN
    AMOUNT = EXTRA | LIGHT
    TOWARDS = ON | OFF | TO
    AMEND = MAKE | SWAP
    AGAIN = MORE | ALSO | ADD
    ORDERING = WANT | ADD | REMOVE | AMEND | MORE
    VERB = WANT | ADD | REMOVE | AMEND | INSTEAD_OF | CORRECTION | START_AGAIN
    WORDY = ITEM | OPTION | UNKNOWN

    # An item comes after these three in turn: "and I'd like", "two more", "large".
    LEADING = VERB | SEAM | NOT | WITH | TOWARDS | ONLY | ALSO | IT
    COUNTING = NUMBER | THE | MORE | FEWER | TIMES | OTHER | AMONG
    DESCRIBING = OPTION | UNKNOWN | AMOUNT | SERVING | PORTION


class Grammar:
    def __init__(self, language: Language) -> None:
        listed = language.tables["ordering"]
        self._roles = dict.fromkeys(language.tables["words"]["stop"].split(), Role.FILLER)
        for marker in ("finishes_order", "no_allergy", "not_allergic", "harmless_reason"):
            self._roles |= dict.fromkeys(entries(language.tables["markers"][marker]), Role.FILLER)
        self._roles |= {each: Role[role.upper()] for role, some in listed.items() for each in entries(some)}
        self._numbers = language.tables["numbers"]["cardinal"]
        asking = (language.tables["markers"][name] for name in ASKING)
        self._asking = {word for listed in asking for each in entries(listed) for word in each.split()}
        self.longest = max(len(each.split()) for each in self._roles)

    def role(self, plain: Sequence[str]) -> Role | None:
        return self._roles.get(" ".join(plain))

    def only_asks(self, word: str) -> bool:
        """Whether it is one of the words that a question about the menu is put in."""
        return word in self._asking

    def knows(self, word: str) -> bool:
        return word in self._roles or word in self._numbers
