"""Where a message about an order goes if nothing has understood it. None of these moves money."""

import re
from typing import Any

from deskhand.core.context import Context
from deskhand.language.questions import is_question
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.subject import bought, goods_named
from deskhand.skills.shop.wishes import asks_for

_Arguments = dict[str, Any] | None


def for_standing(ctx: Context, text: str) -> _Arguments:
    # The local brain reads first even where a model decides, and the model may well have understood.
    if (arguments := _about_an_order(ctx, text)) and ctx.settings.chosen_brain == "local":
        ctx.scratch[not_understood] = text
    return arguments


def not_understood(ctx: Context) -> str | None:
    """The words for which an order's standing is the last resort. They outlast "which order?"."""
    waiting = ctx.state.waiting
    earlier = waiting.arguments.get("unmet") if waiting and waiting.tool == "order_status" else None
    return ctx.scratch.get(not_understood) or earlier


def _about_an_order(ctx: Context, text: str) -> _Arguments:
    """It names some of their goods, or asks for more about the order just looked at."""
    language, last = ctx.language, ctx.state.last_call
    is_for_a_ticket = last is not None and last.tool in ("open_ticket", "add_to_ticket")
    is_elsewhere = any(language.has(each, text) for each in ("of_the_shop", "how_to_reach"))
    if is_for_a_ticket or is_elsewhere or for_exchange(ctx, text) or for_return(ctx, text):
        return None
    if _named(ctx, text):
        return {"order": text}
    if language.has("know_how", text) or not (number := _order_of(ctx, "order_status")):
        return None
    asks = is_question(text, language) or any(
        language.starts_with("request", clause) for clause in re.split(r"[,.;!]", text)
    )
    is_of_it = any(language.has(each, text) for each in ("points_back", "the_order"))
    is_of_its_way = any(language.has(each, text) for each in ("when", "hurries", "carriage"))
    return {"order": number} if is_of_its_way or (asks and is_of_it) else None


def for_return(ctx: Context, text: str) -> _Arguments:
    is_wanted = asks_for("money_back", text, ctx.language) and not for_exchange(ctx, text)
    return {"order": text} if is_wanted and _named(ctx, text) else None


def for_exchange(ctx: Context, text: str) -> _Arguments:
    """What follows an exchange is more about it, unless it turns to something else."""
    language, number = ctx.language, _order_of(ctx, "exchange_item")
    if number not in ctx.memory.get("exchange_tickets", {}):
        return None
    named, earlier = (goods_named(each, bought(ctx), language) for each in (text, " ".join(ctx.heard[1:3])))
    if named and (not set(named) & set(earlier) or asks_for("money_back", text, language)):
        return None
    leans = any(language.has(each, text) for each in ("pronoun", "after_variant", "exchanges", "passes_on"))
    return {"order": number} if named or leans or not is_question(text, language) else None


def _named(ctx: Context, text: str) -> list[Line]:
    """How to use the goods is for an article, and one that is lacking should show among the gaps."""
    is_other = any(ctx.language.has(each, text) for each in ("know_how", "surely_shopping", "buys"))
    return [] if is_other else goods_named(text, bought(ctx), ctx.language)


def _order_of(ctx: Context, tool: str) -> str | None:
    """The order that the last call found, if that was a call of this tool."""
    last, number = ctx.state.last_call, ctx.state.focus.get("order")
    return number if last and last.tool == tool and last.arguments.get("order") == number else None
