"""Puts a desk's guards together."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from deskhand.config import Settings
from deskhand.config.guards import GuardSettings, Measure
from deskhand.core.guarding import Guard, Place, Spot, always
from deskhand.core.identity.cards import CARD, CARD_MARK, KEY, KEY_MARK, may_hold_secrets, secrets_in
from deskhand.errors import SetupError, nearest
from deskhand.guards import names, personal
from deskhand.guards.hostility import ABUSE, INJECTION, Hostility
from deskhand.guards.lexicon import Lexicon
from deskhand.guards.own import chosen_measures, listed, own_measures
from deskhand.knowledge.cache import Cache
from deskhand.knowledge.embedding import Embedder
from deskhand.language import Languages

PERSONAL_DATA, SECRETS, NAMES = "personal_data", "secrets", "names"

_ONLY_FOR = {"kinds": (PERSONAL_DATA, NAMES), "model": (NAMES,)}
_UNSET = GuardSettings.model_construct()


def line_up(
    settings: Settings,
    own: Sequence[Guard],
    languages: Languages,
    embedder: Callable[[], Embedder | None],
    cache: Cache,
    folder: Path | None = None,
) -> list[Guard]:
    """`folder` is the desk's, from which a model's relative path is taken."""
    lexicon, tables = Lexicon(languages), settings.guards
    hostility = Hostility(lexicon, settings.name, embedder, cache)
    weighing = partial(Guard, is_slow=hostility.may_weigh, prepare=hostility.prepare)
    built_in = [
        weighing(INJECTION, hostility.injection, _at("block", "redact", "off")),
        weighing(ABUSE, hostility.abuse, _at("block", "off", "block")),
        _secrets(languages, tables.get(SECRETS, _UNSET)),
        _personal_data(lexicon, tables.get(PERSONAL_DATA, _UNSET)),
        _names(lexicon, tables.get(NAMES), Path(folder or "")),
    ]
    guards = _by_name([*built_in, *own])
    for name, table in tables.items():
        guards[name] = _configured(guards.get(name) or _declared(name, table, guards), table)
    if guards[ABUSE].measure(Place.MESSAGES) != "off":
        # Staff hear of these whatever else becomes of the message.
        for name, find in (("threat", hostility.threat), ("self_harm", hostility.self_harm)):
            alarm = Guard(name, find, _at("flag", "off", "off"), is_slow=hostility.may_weigh)
            guards[f"{ABUSE}.{name}"] = _allowing(alarm, tables.get(ABUSE, _UNSET).allow)
    return list(guards.values())


def _at(messages: Measure, sources: Measure, replies: Measure) -> dict[Place, Measure]:
    return {Place.MESSAGES: messages, Place.SOURCES: sources, Place.REPLIES: replies}


def _by_name(guards: Iterable[Guard]) -> dict[str, Guard]:
    found: dict[str, Guard] = {}
    for each in guards:
        if not isinstance(each, Guard):
            raise SetupError(f"{each!r} is not a guard. Decorate it with @guard.")
        if found.setdefault(each.name, each) is not each:
            raise SetupError(f"There are two guards called '{each.name}'. Rename yours.")
    return found


def _secrets(languages: Languages, table: GuardSettings) -> Guard:
    if table.messages == "off" or table.veil:
        raise SetupError("guards.secrets: secrets are always taken out of messages, for good.")

    def find(text: str, place: Place) -> Iterator[Spot]:
        for spot in secrets_in(text, languages.for_secrets(text)) if may_hold_secrets(text) else ():
            # The business may send a link that carries a token, and it has to work.
            if place is Place.MESSAGES or not re.search(
                r"[?&]\w+=$", text[max(0, spot.start - 30) : spot.start]
            ):
                yield spot
        # A message has been screened by now, and only the marks show what it held.
        for mark, kind in ((CARD_MARK, CARD), (KEY_MARK, KEY)) if place is Place.MESSAGES else ():
            if (at := text.find(mark)) >= 0:
                yield Spot(at, at + len(mark), kind)

    return Guard(SECRETS, find, _at("redact", "redact", "redact"))


def _personal_data(lexicon: Lexicon, table: GuardSettings) -> Guard:
    finder = personal.PersonalData(lexicon, _kinds(PERSONAL_DATA, table, personal.KINDS))
    return Guard(PERSONAL_DATA, finder.find, _at("redact", "redact", "redact"), veils=True)


def _names(lexicon: Lexicon, table: GuardSettings | None, folder: Path) -> Guard:
    kinds = _kinds(NAMES, table or _UNSET, names.KINDS)
    finders: list[Callable[[str], list[Spot]]] = [names.Names(lexicon).find]
    measure: Measure = "off" if table is None or chosen_measures(table) else "redact"
    guard = Guard(
        NAMES,
        lambda text, _: [spot for find in finders for spot in find(text) if spot.kind in kinds],
        # A model is shown its own earlier replies, which may repeat what was hidden in a message.
        _at(
            measure,
            measure,
            "redact" if table and table.messages == "redact" and table.veil is None else measure,
        ),
        veils=True,
        is_slow=always,
    )
    if table is None or not table.model:
        return guard
    from deskhand.guards.recogniser import Recogniser

    recogniser = Recogniser(folder / table.model)
    finders.append(recogniser.find)
    return replace(guard, prepare=recogniser.load)


def _kinds(name: str, table: GuardSettings, known: Collection[str]) -> Collection[str]:
    for kind in table.kinds or ():
        if kind not in known:
            raise SetupError(f"guards.{name}.kinds: '{kind}' is not a kind. {nearest(kind, known)}")
    return known if table.kinds is None else table.kinds


def _declared(name: str, table: GuardSettings, others: Mapping[str, Guard]) -> Guard:
    if not (table.words or table.patterns):
        raise SetupError(
            f"guards.{name}: there is no such guard. {nearest(name, others)} "
            "One of your own needs `words`, `patterns` or a @guard function in tools.py."
        )
    return Guard(name, lambda text, place: (), own_measures(table))


def _configured(guard: Guard, table: GuardSettings) -> Guard:
    for key, owners in _ONLY_FOR.items():
        if getattr(table, key) is not None and guard.name not in owners:
            raise SetupError(f"guards.{guard.name}: '{key}' is only for {' and '.join(owners)}.")
    veils = guard.veils if table.veil is None else table.veil
    guard = replace(guard, measures={**guard.measures, **chosen_measures(table)}, veils=veils)
    return _allowing(_extended(guard, table), table.allow)


def _extended(guard: Guard, table: GuardSettings) -> Guard:
    patterns = [*([listed(table.words)] if table.words else []), *map(re.compile, table.patterns)]

    def find(text: str, place: Place) -> Iterator[Spot]:
        yield from guard.find(text, place)
        yield from (Spot(*it.span(), guard.name) for each in patterns for it in each.finditer(text) if it[0])

    return replace(guard, find=find) if patterns else guard


def _allowing(guard: Guard, allowed: Sequence[str]) -> Guard:
    if not allowed:
        return guard
    pattern = listed(allowed)
    return replace(
        guard, find=lambda text, place: guard.find(pattern.sub(lambda it: " " * len(it[0]), text), place)
    )
