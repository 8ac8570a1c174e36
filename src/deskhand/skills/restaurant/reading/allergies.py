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
    said = re.sub(language.marker("no_allergy"), " ", _unnamed(tokens))
    if _only_dislikes(said, tokens, lexicon):
        return False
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


def _only_dislikes(said: str, tokens: Tokens, lexicon: Lexicon) -> bool:
    """It takes a denial and no word that is not understood, since "I'm not allergic, my son is"."""
    language = lexicon.language
    rest, denials = re.subn(language.marker("not_allergic"), " ", said)
    if not denials or language.has("allergy", rest) or language.has("free_from", rest):
        return False
    is_a_taste = language.has("dislikes", rest)
    rest = re.sub(language.marker("dislikes"), " ", rest)
    rest = re.sub(language.marker("allergen"), " ", rest) if is_a_taste else rest
    strange = {word for token in tokens if token.role is Role.UNKNOWN for word in token.plain}
    is_qualified = Role.BUT in roles_of(tokens) or language.has("somebody_else", rest)
    return not is_qualified and strange.isdisjoint(rest.split())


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
