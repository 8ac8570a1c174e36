"""Tells the unknown words that stand where a dish or an option would from those that are only talk."""

from itertools import islice

from deskhand.language import Language
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of

_NAMED = Role.ITEM | Role.OPTION
_BEFORE_A_NAME = (
    Role.ORDERING
    | Role.INSTEAD_OF
    | Role.WITH
    | Role.NOT
    | Role.AND
    | Role.FEWER
    | Role.DESCRIBING
    | Role.ITEM
)
_SMALL = Role.THE | Role.FILLER | Role.ONLY | Role.ALSO
_TALK = _SMALL | Role.UNKNOWN | Role.TOWARDS | Role.IT | Role.NUMBER | Role.SELF
_IN_NO_LIST = Role.TOWARDS | Role.IT | Role.SELF | Role.UNKNOWN
_ASKS_OR_REFUSES = _BEFORE_A_NAME | Role.NUMBER
_TAKES_ANY_OBJECT = Role.REMOVE | Role.AMEND | Role.INSTEAD_OF | Role.NOT | Role.AMOUNT
_LONGEST_BARE_NAME = 3


def drop_chatter(tokens: Tokens, language: Language) -> int:
    """Spends it with the small words that go with it, and gives how many unknown words it had."""
    unknown = sum(token.role is Role.UNKNOWN for token in tokens)
    for at in range(len(tokens)):
        if tokens.role(at) is Role.UNKNOWN and _is_chatter(tokens, at, language):
            start = tokens.run_start(at, Role.THE | Role.TO | Role.FILLER | Role.ONLY)
            if _is_denied(tokens, at, language):
                start -= 1
            elif tokens.role(at - 1) is Role.NUMBER:
                start = at - 1
            # The 5 of "my train's in 5" counts nothing. The 2 of "for my kids 2 colas" does.
            # "Could I nab a scone" may ask for one, though the verb is strange.
            is_a_request = language.has("requests", tokens.typed(start, at))
            end = tokens.run_end(at, _TALK & ~Role.NUMBER if is_a_request else _TALK)
            is_to_the_end = tokens.role(end) in Role.SEAM | Role.EDGE | Role.PLACE | Role.VERB
            tokens.recast(start, end if is_to_the_end else tokens.run_end(at, Role.UNKNOWN), Role.FILLER)
    return unknown - sum(token.role is Role.UNKNOWN for token in tokens)


def drop_talk(tokens: Tokens, lexicon: Lexicon) -> list[Token]:
    """Spends and gives the everyday words that are left, wherever they stand: "a bloody coffee"."""
    dropped: list[Token] = []
    for at in range(len(tokens)):
        if tokens.role(at) is not Role.UNKNOWN or tokens.role(at - 1) is Role.UNKNOWN:
            continue
        end, lead = tokens.run_end(at, Role.UNKNOWN), tokens.run_start(at, _SMALL | Role.NUMBER)
        # "The Boss" and "a happy meal" may be another house's dishes.
        is_a_title = lead < at and tokens[at].typed.istitle() and tokens.role(at - 1) is not Role.FILLER
        is_a_title |= lexicon.language.starts_with("names_a_meal", tokens.typed(end, end + 1))
        is_an_object = tokens.role(lead - 1) in _TAKES_ANY_OBJECT and tokens.role(end) is not Role.ITEM
        if is_a_title or is_an_object or not all(lexicon.is_talk(each.plain) for each in tokens[at:end]):
            continue
        dropped += tokens[at:end]
        tokens.recast(at if tokens.behind(end - 1) in Role.WORDY | Role.SERVING else lead, end, Role.FILLER)
    return dropped


def _is_chatter(tokens: Tokens, at: int, language: Language) -> bool:
    if tokens.role(at - 1) is Role.UNKNOWN or tokens.behind(at, past=Role.UNKNOWN) in _NAMED:
        return False
    if _is_said_of_somebody(tokens, at, language) or _is_denied(tokens, at, language):
        return True
    # What goes with "I'm not allergic" explains it, unless it is plainly asked for or refused.
    if language.has("not_allergic", tokens[at].text) and tokens.before(at) not in _ASKS_OR_REFUSES:
        return True
    lead = tokens.run_start(at, _SMALL | Role.NUMBER | Role.TIMES)
    before, is_counted = tokens.role(lead - 1), Role.NUMBER in roles_of(tokens[lead:at])
    if before is Role.TO:
        return not (tokens.roles_before(at) & Role.AMEND or (is_counted and not tokens[at - 1].is_article))
    if before is Role.ON:
        return tokens.before(lead - 1) is Role.SELF or (
            lead < at and not roles_of(tokens.clause(at)) & _NAMED
        )
    if before is Role.IT:
        return not is_counted and tokens.before(lead - 1) not in Role.REMOVE | Role.AMEND
    if before is Role.SELF:
        return True
    if is_counted:
        return language.has("tells", tokens.typed(lead, at))
    # "For me and the boys" goes on saying who it is for.
    if before is Role.AND and tokens.role(lead - 2) is Role.FILLER and tokens.role(at - 1) is Role.THE:
        return language.starts_with("for_whom", tokens[lead - 2].typed)
    if before is Role.ITEM:
        return language.has("courtesy", tokens.typed(lead, at))
    return before not in _BEFORE_A_NAME and not _is_listed(tokens, at, language)


def _is_said_of_somebody(tokens: Tokens, at: int, language: Language) -> bool:
    start = tokens.run_start(at, Role.THE | Role.ONLY)
    # "My wife" is who will have it.
    if tokens.role(at - 1) is Role.THE and tokens.behind(at, past=Role.UNKNOWN | Role.FILLER) is Role.WANT:
        return True
    if tokens.role(start - 1) not in _BEFORE_A_NAME & ~Role.AND and language.starts_with(
        "of_another", tokens.typed(at + 1, at + 2)
    ):
        return True
    if language.has("whose", tokens.typed(at - 1, at)):
        return tokens.before(at - 1) not in Role.REMOVE | Role.AMEND
    return start > 0 and language.has("before_chatter", tokens[start - 1].plain[-1])


def _is_denied(tokens: Tokens, at: int, language: Language) -> bool:
    """As in "don't worry" and "I'm not fussy", where nothing is being left out."""
    if tokens.role(at - 1) is not Role.NOT:
        return False
    return tokens.before(at - 1) is Role.SELF or language.has("refuses_a_verb", tokens[at - 1].plain[-1])


def _is_listed(tokens: Tokens, at: int, language: Language) -> bool:
    """With nothing to lead up to it, it must be one of a list of dishes, or all that the message says."""
    end, clause = tokens.run_end(at, Role.UNKNOWN), tokens.clause(at)
    is_a_verb = tokens.behind(end - 1) in Role.THE | Role.IT or (end < len(tokens) and tokens[end].is_article)
    if is_a_verb or end - at > _LONGEST_BARE_NAME or tokens.behind(end - 1, _SMALL) in _IN_NO_LIST:
        return False
    # In "cancel it, running for a train" nothing is being ordered, and "bus is here" has a verb.
    is_an_excuse = (
        tokens.before(at, Role.FILLER | Role.ALSO) in Role.MARK and _last_verb(tokens, at) is Role.REMOVE
    )
    is_a_subject = (
        end < len(tokens) and len(tokens[end].plain) == 1 and language.has("remarks", tokens[end].typed)
    )
    if is_an_excuse or (is_a_subject and tokens.behind(end) not in _NAMED):
        return False
    within = ~(Role.FULL_STOP | Role.PLACE | Role.EDGE)
    sentence = tokens[tokens.run_start(at, within) : tokens.run_end(at, within)]
    said = Role.WORDY | Role.PLACE
    beyond = islice(
        (each for each in tokens if each.role in said), sum(each.role in said for each in clause), None
    )
    is_all = next(beyond, None) is None
    return is_all or bool(roles_of(sentence) & _NAMED)


def _last_verb(tokens: Tokens, at: int) -> Role:
    return tokens.before(at, past=~(Role.ORDERING | Role.NUMBER | Role.EDGE))
