"""A desk's menu, read and indexed once for each import."""

from collections.abc import Callable

from deskhand.core.context import Context
from deskhand.skills.restaurant import menu
from deskhand.skills.restaurant.menu import Menu
from deskhand.skills.restaurant.reading.lexicon import Lexicon


class Menus:
    def __init__(self, is_word: Callable[[str], bool]) -> None:
        self._is_word = is_word
        self._latest: tuple[Menu, dict[str, Lexicon]] = Menu(), {}

    def lexicon(self, ctx: Context) -> Lexicon:
        current, lexicons = self._latest
        with ctx.reading() as db:
            if menu.edition(db) != current.edition:
                self._latest = current, lexicons = menu.load(db), {}
        if ctx.language.code not in lexicons:
            lexicons[ctx.language.code] = Lexicon(current, ctx.language, self._is_word)
        return lexicons[ctx.language.code]


def lexicon_of(ctx: Context) -> Lexicon:
    return ctx.service(Menus).lexicon(ctx)
