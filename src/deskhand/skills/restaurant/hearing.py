"""A message as the restaurant's tools hear it. Each of them asks, and it is read once."""

from dataclasses import dataclass
from functools import partial

from deskhand.core.context import Context
from deskhand.core.tools import Fit, Recogniser
from deskhand.skills.restaurant.aims import CHECK_ALLERGENS, SHOW_MENU, Aim, Aims
from deskhand.skills.restaurant.changes import Change
from deskhand.skills.restaurant.keeping import open_cart
from deskhand.skills.restaurant.reading.message import Reading, read
from deskhand.skills.restaurant.service import lexicon_of

FOCUS = "dish"
"""Under this, the conversation's focus holds the item last asked about."""


@dataclass(frozen=True)
class Heard:
    reading: Reading
    aim: Aim | None
    fit: Fit


def hear(ctx: Context, text: str) -> Heard:
    """What words mean depends on the cart, so a change to that is a new hearing."""
    key = (Heard, text, repr(ctx.memory))
    if key not in ctx.scratch:
        cart, lexicon = open_cart(ctx), lexicon_of(ctx)
        reading = read(text, cart, lexicon, ctx.settings.restaurant, _in_question(ctx))
        aims = Aims(ctx, text, reading, cart, lexicon)
        if aims.drops_the_cart():
            reading.changes = [Change(do="start_again")]
        ctx.scratch[key] = Heard(reading, *aims.best())
    heard: Heard = ctx.scratch[key]
    return heard


def _in_question(ctx: Context) -> str | None:
    last = ctx.state.last_call
    return ctx.state.focus.get(FOCUS) if last and last.tool in (SHOW_MENU, CHECK_ALLERGENS) else None


def aimed_at(aim: Aim) -> Recogniser:
    return partial(_fit, aim=aim)


def _fit(ctx: Context, text: str, aim: Aim) -> Fit:
    heard = hear(ctx, text)
    return heard.fit if heard.aim is aim else Fit.NONE
