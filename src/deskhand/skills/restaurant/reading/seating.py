"""Finds where the customer sits, wherever a message says so. The words that say it are then spent."""

from deskhand.language import Language
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of

_LEADS_IN = (
    Role.FILLER | Role.TOWARDS | Role.THE | Role.SELF | Role.AMEND | Role.IT | Role.NOT | Role.INSTEAD_OF
)
_BESIDE_A_BARE_NUMBER = (
    Role.NUMBER | Role.FILLER | Role.SEAM | Role.UNKNOWN | Role.SELF | Role.NAME | Role.ON | Role.THE
)
_LONGEST_LINK = 3


def take_takeaway(tokens: Tokens, language: Language, *, is_asked: bool) -> bool | None:
    found = None
    for at, token in enumerate(tokens):
        if is_asked and language.has("also_takeaway", token.typed) and _removes_nothing(tokens, at):
            token = token.acting(Role.TAKEAWAY)
        if token.role in Role.TAKEAWAY | Role.EAT_IN:
            found = (token.role is Role.TAKEAWAY) != (tokens.before(at) is Role.NOT)
            _spend(tokens, at, at + 1)
    return found


def _removes_nothing(tokens: Tokens, at: int) -> bool:
    """As "take out" does with nothing to take out."""
    is_last = tokens.behind(at) in Role.SEAM | Role.EDGE | Role.TO
    return tokens.role(at) is Role.REMOVE and is_last and Role.THE not in tokens.roles_before(at)


def take_correction(tokens: Tokens, former: int | None) -> int | None:
    """In "12, not 22", the number that is denied shows that both are tables."""
    counts = [at for at, token in enumerate(tokens) if token.is_count]
    if len(counts) != 2 or any(tokens.behind(at) in Role.WORDY | Role.AMONG for at in counts):
        return None
    for right, wrong in (counts, counts[::-1]):
        is_denied = tokens.before(wrong, Role.FILLER | Role.TABLE) in Role.NOT | Role.INSTEAD_OF
        if is_denied and tokens[wrong].count == former and Role.ITEM not in tokens.roles_before(counts[1]):
            table = tokens[right].count
            _spend(tokens, counts[0], counts[1] + 1)
            return table
    return None


def take_table(tokens: Tokens, language: Language, *, is_asked: bool, was_wrong: bool) -> int | None:
    """If we have just asked for it, a number by itself will do. After a wrong one, so will "I meant 29"."""
    found = None
    for at in [at for at, token in enumerate(tokens) if token.role is Role.TABLE]:
        if number := _number_after(tokens, at, language):
            # In "table 9, not table 7", the second is the mistake.
            found = found if tokens.before(at) in Role.NOT | Role.INSTEAD_OF else tokens[number].count
            _spend(tokens, at, number + 1)
        else:
            tokens.recast(at, at + 1, Role.FILLER)
    counts = [
        at for at, token in enumerate(tokens) if token.is_count and not _stands_in(tokens, at, language)
    ]
    if is_asked and found is None and len(counts) == 1 and _is_the_answer(tokens, counts[0], was_wrong):
        found = tokens[counts[0]].count
        _spend(tokens, counts[0], counts[0] + 1)
    return found


def _is_the_answer(tokens: Tokens, at: int, was_wrong: bool) -> bool:
    """After a correction, "3" is how many, but "it's 3" is still the table."""
    is_stated = tokens.before(at, Role.FILLER | Role.ON) is Role.SELF
    beside = _BESIDE_A_BARE_NUMBER | Role.IT
    if was_wrong or is_stated:
        beside |= Role.CORRECTION | Role.MAKE | Role.NOT
    is_apart = tokens.behind(at) in Role.MARK | Role.AND and not tokens.roles_before(at) & Role.ITEM
    is_counting = tokens[at - 1].role is Role.AND and tokens.role(at + 1) is Role.UNKNOWN
    return not is_counting and roles_of(tokens[: at + 1] if is_apart else tokens) in beside


def _number_after(tokens: Tokens, table: int, language: Language) -> int | None:
    for at in range(table + 1, min(table + 2 + _LONGEST_LINK, len(tokens))):
        token = tokens[at]
        if token.is_count:
            # "Bring them to the table, two colas" names no table.
            is_of_items = tokens[at - 1].typed in ",." and tokens.behind(at, Role.DESCRIBING) is Role.ITEM
            return None if is_of_items else at
        is_link = token.role in Role.FILLER | Role.MARK | Role.MAKE | Role.CORRECTION | Role.SELF
        if not (is_link or language.has("before_table", token.typed)):
            break
    return None


def _stands_in(tokens: Tokens, at: int, language: Language) -> bool:
    """As the last word of "the banana one" does."""
    return tokens.before(at, past=Role.UNKNOWN) is Role.THE and language.has("such_a_one", tokens[at].typed)


def _spend(tokens: Tokens, start: int, end: int) -> None:
    """With what leads up to them, so that the "make it" of "make it table 9" changes no dish."""
    lead = tokens.run_start(start, _LEADS_IN)
    # Where a capital follows "I'm" or "for", a word as small as "Will" is a name.
    names = (
        at + 1
        for at in range(max(lead, 1), start)
        if tokens[at].typed.istitle() and _may_be_a_name(tokens, at)
    )
    tokens.recast(max(names, default=lead), end, Role.PLACE)


def _may_be_a_name(tokens: Tokens, at: int) -> bool:
    is_introduced = tokens.before(at) in Role.NAME | Role.SELF | Role.TO
    return tokens.role(at) is Role.FILLER and len(tokens[at].typed) > 2 and is_introduced
