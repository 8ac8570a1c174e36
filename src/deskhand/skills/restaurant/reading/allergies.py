"""Notices that a message is about an allergy or a diet. It errs towards saying so."""

import re

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of

_ASKS_FOR_IT = Role.WITH | Role.ADD | Role.AMOUNT | Role.NUMBER | Role.WANT | Role.SERVING


def states_one(tokens: Tokens, lexicon: Lexicon) -> bool:
    """Outright, or by naming a common allergen that is neither on the menu nor being asked for."""
    language = lexicon.language
    tokens = _without_the_declined(tokens, language)
    if denies_one(tokens, lexicon):
        return False
    if re.search(f"(?:{_denial(language)}) (?:{language.marker('makes_exception')})", _unnamed(tokens)):
        return True
    said = re.sub(language.marker("no_allergy"), " ", _unnamed(tokens))
    if language.has("allergy", said) or language.has("free_from", said):
        return True
    unnamed = (at for at, token in enumerate(tokens) if token.is_mended or not token.entries)
    return any(_is_shunned(tokens, at, language) for at in unnamed)


def _is_shunned(tokens: Tokens, at: int, language: Language) -> bool:
    """A lesser allergen counts as the "eggs" of "ill from eggs" do, which would otherwise pass for talk."""
    before = tokens.before(at, past=Role.FILLER | Role.AND | Role.OPTION)
    if language.has("grave_allergen", tokens[at].typed):
        return before not in _ASKS_FOR_IT
    is_a_cause = before in Role.ON | Role.TO and not tokens.roles_before(at) & Role.AMEND
    return is_a_cause and language.has("allergen", tokens[at].typed)


def denies_one(tokens: Tokens, lexicon: Lexicon) -> bool:
    """It takes a denial and no statement that is not understood, since "I'm not allergic, my son is"."""
    language = lexicon.language
    rest, denials = re.subn(_denial(language), " ", _unnamed(tokens))
    doubts = ("allergy", "own_allergy", "free_from", "makes_exception")
    if not denials or any(language.has(each, rest) for each in doubts):
        return False
    is_a_taste = language.has("dislikes", rest)
    rest = re.sub(language.marker("dislikes"), " ", rest)
    rest = re.sub(language.marker("allergen"), " ", rest) if is_a_taste else rest
    unknown = (token for token in tokens if token.role is Role.UNKNOWN)
    stated = (token for token in unknown if not language.starts_with("only_asks", token.clause))
    is_qualified = Role.BUT in roles_of(tokens) or language.has("somebody_else", rest)
    return not is_qualified and {word for token in stated for word in token.plain}.isdisjoint(rest.split())


def _denial(language: Language) -> str:
    return f"{language.marker('no_allergy')}|{language.marker('not_allergic')}"


def _without_the_declined(tokens: Tokens, language: Language) -> Tokens:
    """In "I don't need gluten free", those two words are what is turned down, and no diet."""
    kept = Tokens(tokens)
    for at in reversed(range(1, len(tokens))):
        lead = tokens.run_start(at, Role.THE) - 1
        is_declined = tokens.role(lead) is Role.NOT and language.has("turns_down_a_diet", tokens[lead].typed)
        is_plain = is_declined and not language.has("no", tokens[at].typed)
        if is_plain and language.has("free_from", tokens.typed(at, at + 2)):
            del kept[at : at + 2]
    return kept


def asks_about_one(question: Tokens, lexicon: Lexicon, *, is_of_a_dish: bool) -> bool:
    language, text = lexicon.language, " ".join(token.typed for token in question)
    if language.has("grave_allergen", _unnamed(question)):
        return True
    # "Egg" may be an option, and the question still about allergens. In "egg fried rice" it is only a name.
    others = " ".join(token.typed for token in question if not (token.items and len(token.plain) > 1))
    is_of_contents = language.has("contents", text) or (is_of_a_dish and language.has("has_in_it", text))
    return (is_of_contents and language.has("allergen", others)) or (
        is_of_a_dish and names_a_diet(question, lexicon)
    )


def names_a_diet(tokens: Tokens, lexicon: Lexicon) -> bool:
    """One that the menu has no dish or option for."""
    return lexicon.language.has("diet", _unnamed(tokens))


def _unnamed(tokens: Tokens) -> str:
    return plain(" ".join(token.typed for token in tokens if token.is_mended or not token.entries))
