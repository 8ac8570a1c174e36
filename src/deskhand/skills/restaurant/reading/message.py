"""Reads a whole message against the menu and the cart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from deskhand.config.restaurant import RestaurantSettings
from deskhand.language import Language
from deskhand.language.questions import has_question_mark
from deskhand.language.values import ordinal, without_emails
from deskhand.skills.restaurant.cart import MOST_LINES, Cart, Line
from deskhand.skills.restaurant.changes import Change
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading import (
    notes,
    recounting,
    requests,
    seating,
    sharing,
    small_words,
    times,
)
from deskhand.skills.restaurant.reading.chatter import drop_chatter, drop_talk
from deskhand.skills.restaurant.reading.cutting import cut
from deskhand.skills.restaurant.reading.fragments import settled
from deskhand.skills.restaurant.reading.grammar import ASKING, Role
from deskhand.skills.restaurant.reading.grouping import mentions_in
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.naming import Name, NameFinder
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of
from deskhand.skills.restaurant.reading.word_order import straightened
from deskhand.skills.restaurant.reading.worksheet import Worksheet

_OPENING_CHARACTERS = 60


@dataclass
class Reading:
    tokens: Tokens
    """The whole message, as it was first cut."""

    strange: Sequence[Token] = ()
    """The words among them that are neither the menu's nor those of ordering or asking."""

    question: Tokens = field(default_factory=Tokens)
    """The clauses that only ask to know something. All that follows is about the rest."""

    name: Name | None = None
    table: int | None = None
    takeaway: bool | None = None
    mentions: Sequence[Mention] = ()
    changes: Sequence[Change] = ()
    roles: Role = Role.EDGE
    unknown_words: int = 0
    chatter_words: int = 0
    has_notes: bool = False
    has_a_time: bool = False

    talk: Sequence[Token] = ()
    """Everyday words that stood where a dish or an option would."""

    loosely_named: Sequence[tuple[str, str]] = ()
    """Words for a kind of thing, each with the only item of that kind."""

    @property
    def is_seating(self) -> bool:
        return self.table is not None or self.takeaway is not None

    @property
    def statement(self) -> Tokens:
        asked = {token.span for token in self.question}
        return Tokens(token for token in self.tokens if token.span not in asked)

    @property
    def strange_runs(self) -> list[Token]:
        """The strange words of the question, or else of the message, joined where they stand together."""
        spans = {token.span for token in self.strange}
        said = self.question or self.tokens
        marked = Tokens(each if each.span in spans else each.acting(Role.FILLER) for each in said)
        return marked.with_unknown_runs_joined().without(Role.FILLER)

    @property
    def asked_after(self) -> list[Token]:
        """Those of them that stand as a dish would: the first, and any that are listed with it."""
        runs = self.strange_runs
        starts = {token.span[0]: at for at, token in enumerate(self.tokens)}
        small = Role.FILLER | Role.NUMBER
        listed = (each for each in runs[1:] if self.tokens.before(starts[each.span[0]], small) in Role.SEAM)
        return [*runs[:1], *listed]

    @property
    def is_whole(self) -> bool:
        """Every word is accounted for."""
        is_loose = self.has_a_time or self.has_notes or self.loosely_named
        return not (self.unknown_words or self.chatter_words or is_loose or self.question)


def read(
    text: str,
    cart: Cart,
    lexicon: Lexicon,
    rules: RestaurantSettings,
    in_question: Line | None,
    compared: Sequence[Entry] = (),
) -> Reading:
    """`in_question` is the item that has just been asked about or offered, and `compared` are several."""
    reading = Reading(cut(without_emails(text), lexicon))
    unknown = (token for token in reading.tokens if token.role is Role.UNKNOWN)
    reading.strange = [token for token in unknown if not lexicon.grammar.only_asks(token.plain[0])]
    reading.has_a_time = times.names_a_time(reading.tokens, lexicon.language)
    tokens, reading.question = _apart_from_questions(reading.tokens, lexicon.language)
    withdraws_notes = notes.take_withdrawal(tokens)
    small_words.settle_dismissals(tokens, cart)
    notes.settle_dictated(tokens, lexicon.language)
    small_words.settle_by_price(tokens, lexicon, cart, compared)
    _take_diner(tokens, reading, cart, lexicon, rules)
    reading.has_a_time |= times.take_hour(tokens, lexicon.language)
    sheet = Worksheet(cart, lexicon, rules.most_of_an_item, in_question)
    recounting.remove_by_place(tokens, reading.question, sheet)
    at_hand = cart.model_copy(update={"lines": cart.lines or list(filter(None, [in_question]))})
    said = _settled(tokens, reading, at_hand, lexicon)
    reading.mentions = sharing.with_the_rest_counted(list(mentions_in(said)), sheet)
    if withdraws_notes:
        sheet.make("remove_notes")
    earlier = list(sheet.cart.lines)
    requests.work_out(reading.mentions[: MOST_LINES + 1], sheet)
    sharing.spread(reading.tokens, said, earlier, sheet)
    if not sheet.changes:
        _choose_by_place(text, sheet)
    reading.changes = [] if _restates(sheet.changes, reading, cart) else sheet.changes
    return reading


def _apart_from_questions(tokens: Tokens, language: Language) -> tuple[Tokens, Tokens]:
    """A question runs from a clause that opens as one, to the end of its sentence or the next wish."""
    if _asks_by_its_tone(tokens, language):
        return Tokens(), tokens
    kept, asked, is_asking, is_opening = Tokens(), Tokens(), False, True
    for token in tokens:
        if is_opening and token.role not in Role.SEAM:
            ahead = token.text[token.span[0] : token.span[0] + _OPENING_CHARACTERS]
            opens = language.starts_with("only_asks", ahead) and not language.starts_with("suggests", ahead)
            is_opening = not language.starts_with("needs_no_answer", ahead)
            opens &= is_opening
            opens |= language.starts_with("asks_if_still", ahead) and _is_of_a_time(tokens, language)
            is_asking = opens or (is_asking and token.role not in Role.WANT | Role.ADD)
        (asked if is_asking else kept).append(token)
        is_still_opening = is_opening and token.role is Role.FILLER and not is_asking
        is_still_opening = is_still_opening and not any(
            language.has(each, token.plain[0]) for each in ("subject", "somebodys")
        )
        is_opening = is_still_opening or token.role in Role.SEAM | Role.CORRECTION | Role.ALSO
        is_asking &= token.role is not Role.FULL_STOP
    return (Tokens(), tokens) if _is_asked_after(kept, asked, language) else (kept, asked)


def _is_of_a_time(tokens: Tokens, language: Language) -> bool:
    return times.names_a_time(tokens, language) or times.take_hour(Tokens(tokens), language)


def _is_asked_after(kept: Tokens, asked: Tokens, language: Language) -> bool:
    """As the first words of "oat milk. Do you have it?" are. They are no name and no order."""
    if not (kept and asked and kept[0].span < asked[0].span) or roles_of(asked) & Role.WORDY:
        return False
    is_bare = roles_of(kept) in Role.WORDY | Role.MARK | Role.FILLER
    return is_bare and language.has("stocked", asked.typed(0, len(asked))) and Role.IT in roles_of(asked)


def _asks_by_its_tone(tokens: Tokens, language: Language) -> bool:
    """As in "the burger costs how much?", which is the usual way to ask in Spanish and French."""
    opening = tokens.role(tokens.run_end(0, Role.FILLER | Role.SEAM))
    if opening is not Role.THE or roles_of(tokens) & (Role.VERB | Role.PLACE):
        return False
    text = tokens[0].text
    return has_question_mark(text) and any(language.has(each, text) for each in ASKING)


def _take_diner(
    tokens: Tokens, reading: Reading, cart: Cart, lexicon: Lexicon, rules: RestaurantSettings
) -> None:
    """A bare word or number answers what we have asked for, which is whatever the cart lacks."""
    is_begun = bool(cart.lines) or cart.table is not None
    lacks_table = not cart.is_seated(rules) and all(line.quantity > 0 for line in cart.lines)
    reading.takeaway = seating.take_takeaway(tokens, lexicon.language, is_asked=lacks_table)
    may_be_a_count = not lacks_table and any(line.quantity == cart.table for line in cart.lines)
    corrected = None if may_be_a_count else seating.take_correction(tokens, cart.table)
    reading.table = corrected or seating.take_table(
        tokens,
        lexicon.language,
        is_asked=is_begun and lacks_table,
        was_wrong=lacks_table and cart.table is not None,
    )
    is_choosing = any(not lexicon.menu.item(line.item) for line in cart.lines)
    reading.name = NameFinder(tokens, lexicon, cart.name).take(
        is_asked=is_begun and not (cart.name or is_choosing)
    )
    if reading.name and reading.name.is_guess and cart.name:
        reading.name, reading.chatter_words = None, 1


def _settled(tokens: Tokens, reading: Reading, cart: Cart, lexicon: Lexicon) -> Tokens:
    """The tokens that say what to order, each in the role that it has here."""
    small_words.settle_kinds(tokens, lexicon, cart)
    small_words.settle_extremes(tokens, lexicon, cart)
    small_words.settle_noes(tokens, lexicon.language)
    small_words.settle_denials(tokens, lexicon.language)
    tokens = settled(tokens, lexicon, cart)
    reading.loosely_named = list(_loosely_named(tokens, cart, lexicon))
    notes.settle_preparation(tokens, lexicon, cart)
    reading.has_notes = any(token.is_note for token in tokens)
    small_words.settle_stand_ins(tokens, lexicon, cart)
    reading.chatter_words += drop_chatter(tokens, lexicon.language)
    reading.talk = drop_talk(tokens, lexicon)
    reading.chatter_words += len(reading.talk)
    reading.unknown_words = sum(token.role is Role.UNKNOWN for token in tokens)
    said = tokens.with_unknown_runs_joined().without(Role.FILLER | Role.NAME | Role.SELF)
    said = straightened(said, lexicon.language)
    reading.roles = roles_of(said)
    return Tokens(token.acting(Role.PAUSE) if token.role in Role.PLACE else token for token in said)


def _loosely_named(tokens: Tokens, cart: Cart, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    for at, token in enumerate(tokens):
        if len(token.entries) != 1 or not token.items:
            continue
        item, vessel = token.items[0], tokens.typed(at - 1, at) if tokens.role(at - 1) is Role.SERVING else ""
        is_new = all(line.item != item.name for line in cart.lines)
        if lexicon.language.has("vessel", vessel) and not lexicon.language.has("vessel", item.name):
            yield tokens.typed(at - 1, at + 1), item.name
        elif token.is_partial and is_new and lexicon.loosely_named(item, token.plain):
            yield token.typed, item.name


def _choose_by_place(text: str, sheet: Worksheet) -> None:
    """As in "the second one", of the items that we have just listed."""
    place = ordinal(text, sheet.lexicon.language)
    for line in sheet.cart.lines if place is not None else ():
        offered = sheet.lexicon.items(line.item)
        if place is not None and max(place, 1) < len(offered):
            sheet.make("change", item=line.item, to=offered[place].name)
            return


def _restates(changes: Sequence[Change], reading: Reading, cart: Cart) -> bool:
    """Told that the table is wrong, people say the whole order again. That is not a second helping."""
    said = [(each.item, each.quantity, each.options) for each in changes if each.do == "add"]
    held = [(each.item, each.quantity, each.options) for each in cart.lines]
    is_with_details = reading.name is not None or reading.is_seating
    return is_with_details and len(changes) == len(said) and said == held and not reading.roles & Role.AGAIN
