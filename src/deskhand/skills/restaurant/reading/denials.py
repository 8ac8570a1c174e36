"""Tells a plain denial of any allergy from one that leaves room for doubt."""

import re

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of, unnamed_words

_DOUBTS = ("allergy", "own_allergy", "free_from", "makes_exception", "somebody_else", "ill_health")
_SMALL = Role.FILLER | Role.THE | Role.NUMBER | Role.TOWARDS
_LONGEST_NAME = 2


def any_denial(language: Language) -> str:
    return f"{language.marker('no_allergy')}|{language.marker('not_allergic')}"


def denies_one(tokens: Tokens, lexicon: Lexicon) -> bool:
    """It takes a denial, and nothing that may take part of it back."""
    language = lexicon.language
    if not re.search(any_denial(language), unnamed_words(tokens)):
        return False
    rest, strange = _besides_the_denial(tokens, language), _unfollowed(tokens, language)
    is_hedged = language.has("unsure", unnamed_words(tokens)) or _is_said_of_another(tokens, language)
    if is_hedged or any(language.has(each, rest) for each in _DOUBTS):
        return False
    if _is_of_one_thing(tokens, language) and (strange or _names_without_ordering(tokens)):
        return False
    # Beside an allergen, any word that we cannot follow may tell what it does to them.
    if strange and re.search(_any_allergen(language), unnamed_words(tokens)):
        return False
    return not any(_qualifies(tokens, at, language) for at in strange)


def says_more(tokens: Tokens, lexicon: Lexicon, name: str) -> bool:
    """Whether a denial comes with words that we cannot follow, and that a cook should see."""
    language, named = lexicon.language, plain(name).split()
    if not re.search(any_denial(language), unnamed_words(tokens)):
        return False
    return any(tokens[at].plain[0] not in named for at in _unfollowed(tokens, language))


def _any_allergen(language: Language) -> str:
    return f"(?:{language.marker('allergen')}|{language.marker('grave_allergen')})"


def _besides_the_denial(tokens: Tokens, language: Language) -> str:
    allergen = _any_allergen(language)
    denied = f"(?:{any_denial(language)})(?: (?:{language.marker('allergic_to')}) {allergen})?"
    rest = re.sub(denied, " ", unnamed_words(tokens))
    rest, reasons = re.subn(f"{language.marker('dislikes')}|{language.marker('harmless_reason')}", " ", rest)
    return re.sub(allergen, " ", rest) if reasons else rest


def _unfollowed(tokens: Tokens, language: Language) -> list[int]:
    """The places of the unknown words that state something, and are no part of the denial or its reason."""
    rest = set(_besides_the_denial(tokens, language).split())
    unknown = (at for at, token in enumerate(tokens) if token.role is Role.UNKNOWN and rest & {*token.plain})
    stated = (at for at in unknown if not language.starts_with("only_asks", tokens[at].clause))
    return [at for at in stated if not _is_the_diner(tokens, at, language)]


def _is_the_diner(tokens: Tokens, at: int, language: Language) -> bool:
    if language.has("for_whom", tokens.typed(at - 1, at)):
        return Role.ITEM in roles_of(tokens.clause(at)) or tokens.role(at - 2) in Role.PLACE
    is_placed = (tokens.before(at, Role.PAUSE) | tokens.behind(at, Role.PAUSE)) & Role.PLACE
    return tokens[at].typed.istitle() and bool(is_placed)


def _is_said_of_another(tokens: Tokens, language: Language) -> bool:
    """As by a clause that ends "Timmy is"."""
    ending = re.compile(f" (?:{language.marker('so_is')})$")
    return any(ending.search(plain(clause)) for clause in re.split(r"[,.;!?\n]", tokens[0].text))


def _is_of_one_thing(tokens: Tokens, language: Language) -> bool:
    """To be "not allergic to nuts" says nothing of whatever else is named."""
    scoped = f"(?:{any_denial(language)}) (?:{language.marker('allergic_to')})"
    said = unnamed_words(token for token in tokens if token.role not in Role.PLACE)
    return bool(re.search(scoped, re.sub(language.marker("no_allergy"), " ", said)))


def _names_without_ordering(tokens: Tokens) -> bool:
    named = (at for at, token in enumerate(tokens) if token.entries)
    return any(not roles_of(tokens.clause(at)) & (Role.WANT | Role.NUMBER) for at in named)


def _qualifies(tokens: Tokens, at: int, language: Language) -> bool:
    """As "my lips" and whatever follows "but" may."""
    return (
        Role.BUT in tokens.roles_before(at)
        or language.has("whose", tokens.typed(at - 1, at))
        or _is_singled_out(tokens, at, language)
    )


def _is_singled_out(tokens: Tokens, at: int, language: Language) -> bool:
    """As in "just kiwi" and "it's favism", where a name is all that is left of the clause."""
    lead, end = tokens.run_start(at, _SMALL), tokens.run_end(at, Role.UNKNOWN)
    is_led = tokens.role(lead - 1) in Role.ONLY | Role.SELF
    is_a_name = end - at <= _LONGEST_NAME and tokens.role(end) in Role.SEAM | Role.EDGE
    return is_led and is_a_name and not re.search(any_denial(language), plain(tokens.typed(lead, at)))
