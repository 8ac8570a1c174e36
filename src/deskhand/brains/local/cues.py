"""Notices what a message shows besides its request: anger, a wish for a person, thanks, a failed fix."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from deskhand.knowledge.tone import Tone
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import with_parts
from deskhand.language.text import without_values

_CLAUSE = re.compile(r"[¿¡]{0,3}(?:[^.!¡?¿,;:\n–—]|[.,:](?=\w))+[.!?,;:\n–—\s]*")
_SHOUTED = re.compile(r"\b[A-ZÀ-ÖØ-Þ]{2,}\b")
_OUTBURST = re.compile(r"[!?]*![!?]|\?\?\?|\b[a-zA-Z]{1,2}[*#@$%]{2,}|[😡🤬😠🖕]")

# Feelings show at a message's start or end, and patterns are slow over pages of pasted text.
_MOST_CLAUSES = 40
_LONGEST_CLAUSE = 400

_LONGEST_WEIGHED = 1600

_FEW_WORDS = 4
_SOUNDS_OFF_TOPIC = 0.4


class Cue(StrEnum):
    # These three come first, since each takes the words that it matches away from those after it.
    NO_PERSON = auto()
    ARE_YOU_A_BOT = auto()
    PERSON = auto()

    FURY = auto()
    DID_NOT_HELP = auto()
    WAITED = auto()
    HOW_ARE_YOU = auto()
    WHAT_CAN_YOU_DO = auto()
    REPEAT = auto()
    CANCEL = auto()
    GOODBYE = auto()
    SOLVED = auto()
    THANKS = auto()
    OPENING = auto()
    GREETING = auto()
    ACKNOWLEDGES = auto()
    OFF_TOPIC = auto()


@dataclass(frozen=True)
class Noticed:
    cues: frozenset[Cue]

    rest: str
    """The message without the clauses that are only a cue."""

    guessed: frozenset[Cue] = frozenset()
    """Those of the cues that no pattern bears out."""

    taken_out: frozenset[int] = frozenset()
    """The places of the clauses that are only a cue."""

    def __contains__(self, cue: Cue) -> bool:
        return cue in self.cues


class Cues:
    def __init__(self, language: Language, tone: Tone, remarks: Callable[[], Tone]) -> None:
        self._remarks = remarks
        self._language, self._tone, tables = language, tone, language.tables
        self.vocabulary, parts = tone.vocabulary, tables["cue_parts"]
        self._anywhere, self._alone = (
            {cue: with_parts(tables[name][cue], parts) for cue in Cue if cue in tables[name]}
            for name in ("cues", "small_talk")
        )
        self._signs = {name: with_parts([pattern], parts) for name, pattern in tables["signs"].items()}
        self._bare_person = with_parts(["<bare_person>"], parts)

    def notice(self, text: str) -> Noticed:
        cues: set[Cue] = set()
        beyond_doubt: set[Cue] = set()
        clauses, taken_out = _CLAUSE.findall(text), set()
        for place, clause in enumerate(clauses):
            is_read = min(place, len(clauses) - place) <= _MOST_CLAUSES // 2
            found, is_all = self._read(plain(clause[:_LONGEST_CLAUSE])) if is_read else (set(), False)
            cues |= found
            if is_all:
                beyond_doubt |= found
                taken_out.add(place)
        rest = without_clauses(text, taken_out)
        weighed = self._weighed(text, cues) if rest or Cue.DID_NOT_HELP in cues else set()
        heard = cues - {Cue.PERSON, Cue.FURY} | beyond_doubt | weighed
        heard -= {Cue.NO_PERSON} if Cue.PERSON in heard else set()
        return Noticed(frozenset(heard), rest, frozenset(weighed - cues), frozenset(taken_out))

    def contentment(self, remark: str) -> float:
        """About 1 for a remark that needs nothing more, and about -1 for one that does."""
        tone = self._remarks().of(without_values(remark))
        return tone["content"] - tone["other"]

    def _read(self, clause: str) -> tuple[set[Cue], bool]:
        """A clause's cues, and whether they are all that it says."""
        cues, left = _take(self._anywhere, clause)
        chatter, unread = _take(self._alone, left)
        unread = " ".join(re.sub(self._language.marker("filler"), " ", unread).split())
        if self._bare_person.fullmatch(" ".join(dict.fromkeys(unread.split()))):
            return cues | chatter | {Cue.PERSON}, True
        is_all = not self._language.terms(unread) if cues else not unread
        return (cues | chatter if is_all else cues), is_all

    def _weighed(self, text: str, cues: set[Cue]) -> set[Cue]:
        """A pattern can match "real human hair", and miss "pop me through". So all signs are weighed."""
        tone, said = self._tone.of(without_values(text)), plain(text[:_LONGEST_WEIGHED])
        signs = {name: len(set(pattern.findall(said))) for name, pattern in self._signs.items()}
        odds = {
            Cue.PERSON: _odds_of_wanting_a_person(tone[Cue.PERSON], cues, signs),
            Cue.FURY: _odds_of_fury(tone[Cue.FURY], cues, signs, text),
            Cue.OFF_TOPIC: tone[Cue.OFF_TOPIC] - _SOUNDS_OFF_TOPIC,
        }
        return {cue for cue, log_odds in odds.items() if log_odds >= 0}


def without_clauses(text: str, places: Collection[int]) -> str:
    clauses = _CLAUSE.findall(text)
    kept = (clause for place, clause in enumerate(clauses) if place not in places)
    return text if clauses and not places else "".join(kept).strip(" ,;:\n–—")


# These two give log-odds, from a logistic regression on the examples, each judged without itself.
def _odds_of_wanting_a_person(tone: float, cues: set[Cue], signs: Mapping[str, int]) -> float:
    return (
        9.3 * tone
        + 3.6 * (Cue.PERSON in cues)
        + (1.5 if signs["somebody"] else -1.5 * (not signs["against_machines"] and Cue.PERSON not in cues))
        + 1.9 * bool(signs["dealing"])
        + 1.4 * bool(signs["against_machines"])
        - 6.0 * bool(cues & {Cue.NO_PERSON, Cue.ARE_YOU_A_BOT} and Cue.PERSON not in cues)
        - 5.2
    )


def _odds_of_fury(tone: float, cues: set[Cue], signs: Mapping[str, int], text: str) -> float:
    shouted = sum(map(len, _SHOUTED.findall(text)))
    shown = (
        4.0 * (Cue.FURY in cues)
        + 0.8 * min(signs["heated"] + bool(_OUTBURST.search(text)), 3)
        + 1.5 * ((shouted > 7) + (shouted > max(7, len(text) / 2)))
        + 1.0 * bool(signs["accusing"])
    )
    if not shown and len(text.split()) <= _FEW_WORDS:
        return -math.inf  # A few words may sound like anything.
    asks = Cue.FURY not in cues and text.endswith("?")
    return 10.4 * tone + shown - 1.0 * asks - 1.7 * bool(signs["calm"]) - 6.2


def _take(patterns: Mapping[Cue, re.Pattern[str]], clause: str) -> tuple[set[Cue], str]:
    """The cues in a clause, and the words that are left without them."""
    cues = set()
    for cue, pattern in patterns.items():
        left, times = pattern.subn(" ", clause)
        if times:
            cues.add(cue)
            clause = " ".join(left.split())
    return cues, clause
