"""Notices that a message is about an allergy or a diet. It errs towards saying so."""

import re

from deskhand.language import Language
from deskhand.skills.restaurant.reading.denials import any_denial, denies_one
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Tokens, unnamed_words

_ASKS_FOR_IT = Role.WITH | Role.ADD | Role.AMOUNT | Role.NUMBER | Role.WANT | Role.SERVING


def states_one(tokens: Tokens, lexicon: Lexicon) -> bool:
    """Outright, or by naming a common allergen that is neither on the menu nor being asked for."""
    language = lexicon.language
    tokens = _without_the_declined(tokens, language)
    if denies_one(tokens, lexicon):
        return False
    if re.search(
        f"(?:{any_denial(language)}) (?:{language.marker('makes_exception')})", unnamed_words(tokens)
    ):
        return True
    said = re.sub(language.marker("no_allergy"), " ", unnamed_words(tokens))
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
    if language.has("grave_allergen", unnamed_words(question)):
        return True
    # "Egg" may be an option, and the question still about allergens. In "egg fried rice" it is only a name.
    others = " ".join(token.typed for token in question if not (token.items and len(token.plain) > 1))
    is_of_contents = language.has("contents", text) or (is_of_a_dish and language.has("has_in_it", text))
    return (is_of_contents and language.has("allergen", others)) or (
        is_of_a_dish and names_a_diet(question, lexicon)
    )


def names_a_diet(tokens: Tokens, lexicon: Lexicon) -> bool:
    """One that the menu has no dish or option for."""
    return lexicon.language.has("diet", unnamed_words(tokens))
