"""Notices what a message shows besides its request: anger, a wish for a person, thanks, a failed fix."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from deskhand.brains.local.tone import Tone
from deskhand.language import Language
from deskhand.language.language import plain

_CLAUSE = re.compile(r"(?:[^.!?,;:\n–—]|[.,:](?=\w))+[.!?,;:\n–—\s]*")
_SHOUTED = re.compile(r"\b[A-Z]{2,}\b")
_OUTBURST = re.compile(r"[!?]*![!?]|\?\?\?|\b[a-zA-Z]{1,2}[*#@$%]{2,}|[😡🤬😠🖕]")

# Feelings show at a message's start or end, and patterns are slow over pages of pasted text.
_MOST_CLAUSES = 40
_LONGEST_CLAUSE = 400

_SOUNDS_LIKE_PERSON = 0.55
_SOUNDS_OFF_TOPIC = 0.4
_SOUNDS_FURIOUS = 0.58
_FOR_EACH_SIGN = 0.2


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

    def __contains__(self, cue: Cue) -> bool:
        return cue in self.cues


class Cues:
    def __init__(self, language: Language, tone: Tone) -> None:
        self._language, self._tone, tables = language, tone, language.tables
        self.vocabulary, parts = tone.vocabulary, tables["cue_parts"]
        self._anywhere, self._alone = (
            {cue: _compile(tables[name][cue], parts) for cue in Cue if cue in tables[name]}
            for name in ("cues", "small_talk")
        )
        self._bare_person, self._heated, self._calm = (
            _compile([tables["cue_words"][name]], parts) for name in ("bare_person", "heated", "calm")
        )

    def notice(self, text: str) -> Noticed:
        cues: set[Cue] = set()
        clauses, kept = _CLAUSE.findall(text), []
        for place, clause in enumerate(clauses):
            is_read = min(place, len(clauses) - place) <= _MOST_CLAUSES // 2
            found, is_all = self._read(plain(clause[:_LONGEST_CLAUSE])) if is_read else (set(), False)
            cues |= found
            kept += [] if is_all else [clause]
        rest = text if len(kept) == len(clauses) else "".join(kept).strip(" ,;:\n–—")
        if rest or Cue.DID_NOT_HELP in cues:
            cues |= self._by_tone(text, cues)
        if Cue.PERSON in cues:
            cues.discard(Cue.NO_PERSON)
        return Noticed(frozenset(cues), rest if clauses else "")

    def _read(self, clause: str) -> tuple[set[Cue], bool]:
        """A clause's cues, and whether they are all that it says."""
        cues, left = _take(self._anywhere, clause)
        chatter, unread = _take(self._alone, left)
        unread = " ".join(re.sub(self._language.marker("filler"), " ", unread).split())
        if self._bare_person.fullmatch(" ".join(dict.fromkeys(unread.split()))):
            return cues | chatter | {Cue.PERSON}, True
        is_all = not self._language.terms(unread) if cues else not unread
        return (cues | chatter if is_all else cues), is_all

    def _by_tone(self, text: str, cues: set[Cue]) -> set[Cue]:
        tone, said = self._tone.of(text), plain(text[: _LONGEST_CLAUSE * 4])
        shouted = sum(map(len, _SHOUTED.findall(text)))
        signs = (
            len(set(self._heated.findall(said)))
            + bool(_OUTBURST.search(text))
            + (shouted > 7)
            + (shouted > max(7, len(text) / 2))
        )
        heat = tone[Cue.FURY] + _FOR_EACH_SIGN * (min(signs, 3) - bool(self._calm.search(said)))
        declines = cues & {Cue.NO_PERSON, Cue.ARE_YOU_A_BOT}
        heard = {
            Cue.PERSON: tone[Cue.PERSON] >= _SOUNDS_LIKE_PERSON and not declines,
            Cue.FURY: heat >= _SOUNDS_FURIOUS,
            Cue.OFF_TOPIC: tone[Cue.OFF_TOPIC] >= _SOUNDS_OFF_TOPIC,
        }
        return {cue for cue, is_heard in heard.items() if is_heard}


def _take(patterns: Mapping[Cue, re.Pattern[str]], clause: str) -> tuple[set[Cue], str]:
    """The cues in a clause, and the words that are left without them."""
    cues = set()
    for cue, pattern in patterns.items():
        left, times = pattern.subn(" ", clause)
        if times:
            cues.add(cue)
            clause = " ".join(left.split())
    return cues, clause


def _compile(patterns: Sequence[str], parts: Mapping[str, str]) -> re.Pattern[str]:
    pattern = "|".join(patterns)
    while (filled := re.sub(r"<([a-z]+)>", lambda part: f"(?:{parts[part[1]]})", pattern)) != pattern:
        pattern = filled
    return re.compile(rf"\b(?:{pattern.replace(chr(10), '')})\b")
