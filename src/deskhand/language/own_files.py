"""Reads and checks a desk's own languages: `languages/xx.toml`, and `[phrases]` in desk.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from typing import Any

from Stemmer import Stemmer, algorithms

from deskhand.errors import SetupError, nearest
from deskhand.language import packs
from deskhand.language.language import Language, plain
from deskhand.language.packs import ENGLISH, Tables
from deskhand.language.patterns import entries, with_parts
from deskhand.language.phrases import Phrase, check_phrases
from deskhand.language.text import fold
from deskhand.language.yes_no import check_grammar

# The tables whose keys are the desk's to choose, each with a value of the kind that it holds.
_OPEN: Mapping[str, object] = {
    **dict.fromkeys(
        ("names", "goods", "suggested", "refund_reasons", "echo_nouns", "yes_no", "cue_parts"), ""
    ),
    **dict.fromkeys(("examples", "unlike"), ("",)),
    **dict.fromkeys(("numbers.cardinal", "numbers.ordinal", "calendar.relative"), 0),
}
_KINDS: Mapping[type, str] = {str: "text", int: "a whole number", list: "a list of texts", dict: "a table"}
_PLAIN = {"phrases", "names", "goods", "examples", "unlike", "suggested", "detection"}
_CUES = ("cues", "small_talk", "signs")
_NAMES_OF_SECRETS = ("pin", "code", "about_pin", "card", "card_check", "secret")


@contextmanager
def blaming(source: object) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise SetupError(f"{source}: {error}") from None


def load(file: Path, business: Tables | None, spoken: list[str]) -> Tables:
    code = file.stem
    if not packs.is_built_in(code):
        _check_code(code)
    tables = _read(file)
    check_wording(tables, business)
    if not packs.is_built_in(code):
        tables = packs.merged(_defaults(code, tables, spoken), tables)
    tables = _in_plain_words(tables)
    _check_menu_spelling(tables.get("menu_spelling", {}))
    _check_ordering(code, tables.get("ordering", {}))
    # That loads the whole language, which a desk should not wait for where nothing can be wrong.
    if tables.keys() - _PLAIN or "format" in tables.get("phrases", {}):
        _check_reading(code, tables)
    listed = packs.merged(packs.detection(code), tables)["detection"].get("secrets", "")
    return packs.merged(tables, {"detection": {"secrets": f"{listed} {_secret_words(tables)}"}})


def _read(file: Path) -> Tables:
    try:
        tables = tomllib.loads(file.read_bytes().decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise SetupError("it is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"it is not valid TOML: {error}.") from None
    except OSError as error:
        raise SetupError(f"it cannot be read: {error.strerror}.") from None
    _check_shape({**tables, "phrases": {}}, packs.built_in(ENGLISH), "")
    return tables


def _check_code(code: str) -> None:
    from babel import localedata

    if not (re.fullmatch("[a-z]{2,3}", code) and localedata.exists(code)):
        raise SetupError(
            f"'{code}' is not a language's code, such as de or pt. "
            'For a region, set notation.locale in the language\'s file, such as "pt_BR".'
        )


def check_wording(tables: Tables, business: Tables | None) -> None:
    """`business` holds the desk's own groups of phrases, in its first language, which these translate."""
    known = packs.merged(packs.built_in(ENGLISH)["phrases"], business or {})
    check_phrases(tables.get("phrases", {}), known, may_add=business is None)


def _check_reading(code: str, tables: Tables) -> None:
    """Tries whatever would otherwise fail only when a customer writes."""
    from babel import Locale, UnknownLocaleError

    locale, stemmer = tables.get("notation", {}).get("locale"), tables.get("words", {}).get("stemmer")
    try:
        Locale.parse(code if locale is None else locale)
    except (ValueError, UnknownLocaleError):
        raise SetupError(f"notation.locale: '{locale}' is not a locale, such as es_MX.") from None
    if stemmer is not None and not _has_stemmer(stemmer):
        raise SetupError(f"words.stemmer: there is no '{stemmer}'. {nearest(stemmer, algorithms())}")
    language = Language(code, tables)
    if len(language.tables["calendar"]["weekdays"]) != 7:
        raise SetupError("calendar.weekdays must name seven days, from Monday.")
    if not language.tables["notation"]["decimal_marks"]:
        raise SetupError("notation.decimal_marks must hold a mark, such as a comma.")
    try:
        language.phrasebook.say(Phrase("language.quoted", text=datetime.now(UTC)))
    except (ValueError, KeyError):
        raise SetupError("phrases.format.moment is not a date pattern, such as EEEE d MMMM HH:mm.") from None
    with _explained("yes_no"):
        check_grammar(language)
    if tables.keys() & {*_CUES, "cue_parts"}:
        _check_cues(language)


def _check_menu_spelling(table: Tables) -> None:
    for key in ("and", "percent"):
        if table.get(key) == "":
            raise SetupError(f"menu_spelling.{key} must hold the word that is said for the sign.")
    for rule in entries(table.get("singular", "")):
        if not re.fullmatch(r"[^\W\d_]+>[^\W\d_]*", rule):
            raise SetupError(
                f"menu_spelling.singular: '{rule}' is not an ending, then >, then what takes its place. "
                'Write rules such as "ies>y, s>".'
            )
    for line in entries(table.get("same", "")):
        if " " not in line:
            raise SetupError(
                f"menu_spelling.same: '{line}' stands alone. "
                'Put spaces between words that are the same, and commas between sets: "large lg, small sm".'
            )


def _check_ordering(code: str, own: Tables) -> None:
    """An expression has one role, so in a second list it would silently lose one of them."""
    if not own:
        return
    built_in = packs.built_in(code).get("ordering", {})
    listed = {role: set(entries(text)) for role, text in {**built_in, **own}.items() if role != "filler"}
    for role, other in product(own, listed):
        if role != other and (shared := listed.get(role, set()) & listed[other]):
            raise SetupError(
                f"'{min(shared)}' is in both ordering.{role} and ordering.{other}. Keep it in one of them."
            )


def _check_cues(language: Language) -> None:
    for name in _CUES:
        for key, patterns in language.tables[name].items():
            with _explained(f"{name}.{key}"):
                with_parts([patterns] if name == "signs" else patterns, language.tables["cue_parts"])


def _defaults(code: str, tables: Tables, spoken: list[str]) -> Tables:
    """What need not be written down for a language that Deskhand does not come with."""
    from babel import Locale

    locale = Locale.parse(code)
    symbols = locale.number_symbols["latn"]
    own_words = _words_of(tables)
    names = (
        Locale.parse(each).languages.get(code, "") for each in [code, *filter(packs.is_built_in, spoken)]
    )
    return {
        "notation": {
            "locale": code,
            "accents": "".join(sorted({each for each in own_words.lower() if each.isalpha() and each > "z"})),
            "decimal_marks": symbols["decimal"],
            "group_marks": " " if symbols["group"].isspace() else symbols["group"],
        },
        "words": {"stemmer": code} if _has_stemmer(code) else {},
        "calendar": {"weekdays": [plain(locale.days["format"]["wide"][day]) for day in range(7)]},
        "detection": {"common": _unlike_english(own_words), "called": plain(" ".join(names))},
    }


def _secret_words(tables: Tables) -> str:
    """The words by which a file names a secret or spells out its digits."""
    markers, numbers = tables.get("markers", {}), tables.get("numbers", {}).get("cardinal", {})
    return plain(" ".join([*(markers.get(name, "") for name in _NAMES_OF_SECRETS), *numbers]))


def _unlike_english(text: str) -> str:
    english = set(plain(_words_of(packs.built_in(ENGLISH))).split())
    return " ".join({word for word in plain(text).split() if word not in english and len(word) > 2})


def _words_of(tables: Tables) -> str:
    def texts(value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield re.sub(r"\{\w+\}", " ", value)
        elif isinstance(value, list | dict):
            for each in value.values() if isinstance(value, dict) else value:
                yield from texts(each)

    return " ".join(texts([tables.get(name) for name in ("phrases", "markers", "examples", "names")]))


def _has_stemmer(name: str) -> bool:
    try:
        Stemmer(name)
    except (KeyError, UnicodeError):
        return False
    return True


@contextmanager
def _explained(key: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise SetupError(f"{key} uses <{error.args[0]}>, which is not defined.") from None
    except RecursionError:
        raise SetupError(f"{key} has a <name> that is made of itself.") from None
    except re.error as error:
        raise SetupError(f"{key} is not a valid pattern: {error.msg}.") from None


def _check_shape(table: Tables, model: Tables, path: str) -> None:
    for key, value in table.items():
        place, like = f"{path}.{key}".lstrip("."), model.get(key, _OPEN.get(path))
        if like is None:
            raise SetupError(f"'{place}' is not a known key. {nearest(key, model)}")
        kind = list if isinstance(like, tuple) else type(like)
        if type(value) is not kind or (kind is list and not all(isinstance(each, str) for each in value)):
            raise SetupError(f"{place} must be {_KINDS.get(kind, 'of the kind that it is in English')}.")
        if isinstance(like, dict) and isinstance(value, dict):
            _check_shape(value, like, place)


def _in_plain_words(tables: Tables) -> Tables:
    """A desk writes its words as they are spelt. They are compared without accents or apostrophes."""

    def listed(text: str) -> str:
        return ", ".join(filter(None, map(plain, entries(text))))

    def keyed(table: Tables) -> Tables:
        return {plain(key): value for key, value in table.items() if plain(key)}

    changed: dict[str, Any] = {
        name: dict(table) if name != "phrases" else table for name, table in tables.items()
    }
    for name in ("markers", "goods", "echo_nouns", "ordering", "menu_words"):
        changed.get(name, {}).update({key: listed(text) for key, text in tables.get(name, {}).items()})
    for key, text in tables.get("detection", {}).items():
        changed["detection"][key] = text if key == "letters" else plain(text)
    for name, key, change in (
        ("words", "stop", plain),
        ("menu_spelling", "and", plain),
        ("menu_spelling", "percent", plain),
        ("menu_spelling", "same", listed),
        ("menu_spelling", "singular", lambda rules: fold(rules).replace(" ", "")),
        ("numbers", "cardinal", keyed),
        ("numbers", "ordinal", keyed),
        ("calendar", "relative", keyed),
        ("calendar", "weekdays", lambda names: [plain(each) for each in names]),
    ):
        if key in tables.get(name, {}):
            changed[name][key] = change(tables[name][key])
    return changed
