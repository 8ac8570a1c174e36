"""The tool for allergies and diets. It quotes the menu or fetches staff, and never works anything out."""

import re
from collections.abc import Sequence

from deskhand.core.context import Context
from deskhand.core.results import NeedsPerson, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.questions import is_question
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.cart import Cart, Line, option_of, with_quote
from deskhand.skills.restaurant.hearing import aimed_at, hear
from deskhand.skills.restaurant.keeping import keep, open_cart
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.orders import OPEN, Dish, FoodOrder, Stage
from deskhand.skills.restaurant.placed import own_orders
from deskhand.skills.restaurant.reading import allergies, denials
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.subjects import Subjects
from deskhand.skills.restaurant.wording import MOST_CHOICES


@tool(recognises=aimed_at(Aim.ALLERGENS))
def check_allergens(ctx: Context) -> Result:
    """Quote what the menu says of allergens, or fetch staff. For any allergy or diet."""
    cart, lexicon, about = open_cart(ctx), lexicon_of(ctx), Subjects(ctx, ctx.request)
    heard, language, data = hear(ctx, ctx.request), ctx.language, cart.as_json(lexicon.menu)
    is_stated = allergies.states_one(heard.reading.tokens, lexicon)
    is_denied = denials.denies_one(heard.reading.tokens, lexicon)
    is_own = language.has("own_allergy", ctx.request) and not is_denied
    if not (is_stated or is_own) and (described := _of_a_diet(ctx, about.items or lexicon.menu.items)):
        return Result("\n\n".join([*described, ctx.say(Phrase("allergens.caution"))]), data, is_aside=True)
    placed = [each for each in own_orders(ctx) if each.status in OPEN]
    dishes: list[Line | Dish] = [*cart.lines, *(dish for each in placed for dish in each.dishes)]
    items = about.items or (about.in_sections if len(about.in_sections) <= MOST_CHOICES else [])
    # A list says what a dish has. It cannot say that the dish is safe for somebody.
    is_personal = is_own or language.has("diet", ctx.request)
    is_ordered_so = heard.aim is Aim.ORDER and allergies.states_one(heard.reading.statement, lexicon)
    is_asked = is_question(ctx.request, language) or (is_denied and bool(heard.reading.question))
    is_personal |= is_ordered_so or not is_asked
    if items and all(each.allergens for each in items) and not is_personal:
        listed = _with_allergens(items, about.options, dishes, lexicon)
        return Result(_quoting(ctx, listed, Phrase("allergens.caution")), data, is_aside=True)
    if is_stated and is_own:
        keep(ctx, cart.model_copy(update={"allergies": with_quote(cart.allergies, ctx.request)}))
    ordered = [item for each in dishes[:MOST_CHOICES] if (item := lexicon.menu.item(each.item))]
    listed = _with_allergens([*items, *ordered], about.options, dishes, lexicon)
    held = Phrase("allergens.held") if cart.lines and not cart.replaces else None
    stop = [
        Phrase("allergens.can_stop", number=each.number) for each in placed if each.status is Stage.PLACED
    ]
    raise NeedsPerson(
        _quoting(ctx, listed, Phrase("allergens.no_guess"), held, *stop),
        why=_for_staff(ctx, cart, placed),
        data=data,
    )


def _with_allergens(
    items: Sequence[Entry], options: Sequence[Entry], dishes: Sequence[Line | Dish], lexicon: Lexicon
) -> list[Entry]:
    menu, language = lexicon.menu, lexicon.language
    chosen = (
        option_of(item, name, menu)
        for item in items
        for dish in dishes
        if dish.item == item.name
        for name in dish.options
    )
    adding = (
        each
        for each in (*(options if items else ()), *chosen)
        if each and not re.fullmatch(language.marker("no_allergens"), plain(each.allergens))
    )
    return [each for each in dict.fromkeys([*(items or options), *adding]) if each.allergens]


def _quoting(ctx: Context, entries: Sequence[Entry], *then: Phrase | None) -> str:
    """What the menu lists, as a sentence for one entry and as a list for several."""
    if len(entries) < 2:
        listed = (Phrase("allergens.listed", item=each.name, allergens=each.allergens) for each in entries)
        return ctx.say(*listed, *then)
    lines = (Phrase("allergens.described", item=each.name, description=each.allergens) for each in entries)
    return "\n\n".join([ctx.say(Phrase("allergens.several")), "\n".join(map(ctx.say, lines)), ctx.say(*then)])


def _of_a_diet(ctx: Context, items: Sequence[Entry]) -> list[str]:
    """Whole descriptions that have the diet's name in them, since one may say "not vegan"."""
    language = ctx.language
    diets = set(re.findall(language.marker("diet"), plain(ctx.request)))
    if len(diets) != 1 or not language.has("chosen_diet", diet := diets.pop()):
        return []
    found = [each for each in items if set(language.terms(diet)) <= set(language.terms(each.description))]
    lines = [
        ctx.say(Phrase("allergens.described", item=each.name, description=each.description))
        for each in found[:MOST_CHOICES]
    ]
    return [ctx.say(Phrase("allergens.of_a_diet", diet=diet)), "\n".join(lines)] if lines else []


def _for_staff(ctx: Context, cart: Cart, placed: Sequence[FoodOrder]) -> str:
    where = Phrase("kitchen.at_table", table=cart.table) if cart.table and not cart.takeaway else None
    lines = [
        Phrase("dish.plain", count=line.quantity, item=line.item)
        for line in cart.lines
        if lexicon_of(ctx).menu.item(line.item)
    ]
    sent = [Phrase("kitchen.placed", number=each.number) for each in placed]
    return ctx.note(
        Phrase("kitchen.allergy"), where, *sent, Phrase("kitchen.in_cart", lines=lines) if lines else None
    )
