"""A menu's names, indexed so that finding one costs the same however long the menu is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from deskhand.language import Language
from deskhand.language.patterns import entries
from deskhand.skills.restaurant.cart import without_amount
from deskhand.skills.restaurant.menu import Entry, Group, Menu, accepts, same
from deskhand.skills.restaurant.reading.grammar import Grammar
from deskhand.skills.restaurant.reading.spelling import Spelling

_SHORTEST_MENDED, _TWO_SLIPS_FROM = 4, 8
_MOST_ALTERNATIVES = 3


class Lexicon:
    def __init__(self, menu: Menu, language: Language, is_word: Callable[[str], bool]) -> None:
        """`is_word` tells real words, which are no typos, however near they are to a name."""
        self.menu, self.language, self._is_word = menu, language, is_word
        self.spelling, self.grammar = Spelling(language), Grammar(language)
        self._weak = {self.spelling.key(each) for each in entries(language.tables["menu_words"]["weak"])}
        self._talk = set(map(self.spelling.key, language.tables["menu_words"]["talk"].split()))
        self._named: dict[str, dict[Entry, None]] = defaultdict(dict)
        self._having: dict[str, list[tuple[Entry, frozenset[str]]]] = defaultdict(list)
        self._spelt: dict[str, dict[str, str]] = defaultdict(dict)
        self.longest = self.grammar.longest
        for entry in menu.entries:
            for name in (entry.name, *entry.aliases):
                self._add(entry, self.spelling.plain_words(name))
        self._add_compounds()
        kinds = (word for name in (*menu.groups, *menu.sections) for word in self.spelling.plain_words(name))
        self._kinds = {self.spelling.key(word) for word in kinds if not language.has("no_kind", word)}
        self._sizes = {name for name in menu.groups if language.has("size_group", name)}

    def named(self, plain: Sequence[str]) -> list[Entry]:
        """The entries that have these words as a name or an alias."""
        spaced, joined = self.spelling.forms(plain)
        found = self._named.get(spaced)
        if not found and (len(plain) == 1 or not any(map(self.grammar.knows, plain))):
            found = self._named.get(joined)
        return list(found or ())

    def so_named(self, entries: Sequence[Entry], plain: Sequence[str]) -> list[Entry]:
        """Those for which the words are their own name, and no alias."""
        forms = self.spelling.forms
        return [each for each in entries if forms(self.spelling.plain_words(each.name)) == forms(plain)]

    def containing(
        self, plain: Sequence[str], *, and_no_others: bool = False, however_weak: bool = False
    ) -> list[Entry]:
        """The entries that have all these words in one of their names."""
        keys = frozenset(map(self.spelling.key, plain))
        if not keys or (not however_weak and all(key in self._weak or key.isdigit() for key in keys)):
            return []
        rarest = min((self._having.get(key, []) for key in keys), key=len)
        return list(
            {entry: None for entry, name in rarest if (keys == name if and_no_others else keys <= name)}
        )

    def loosely_named(self, item: Entry, plain: Sequence[str]) -> bool:
        """Whether one word is only what kind of thing an item is, as "beer" is of ginger beer."""
        name = self.spelling.plain_words(item.name)
        return len(plain) == 1 < len(name) and self.spelling.key(plain[0]) == self.spelling.key(name[-1])

    def has(self, word: str) -> bool:
        return self.spelling.key(word) in self._having

    def is_talk(self, plain: Sequence[str]) -> bool:
        """Whether these are surely no food or drink, on this menu or another."""
        return all(self.spelling.key(word) in self._talk and not self.has(word) for word in plain)

    def is_a_kind(self, word: str) -> bool:
        """Whether it is in the name of a group or a section, and so names nothing in particular."""
        return self.spelling.key(word) in self._kinds

    def is_size(self, option: Entry) -> bool:
        return same(option.group) in self._sizes

    def takes_one(self, group: Group) -> bool:
        return group.takes_one or same(group.name) in self._sizes

    def is_unsettled(self, group: Group, chosen: int) -> bool:
        """Whether a line with so many of a group's options has still to choose."""
        return self.takes_one(group) if chosen > 1 else group.is_required and not chosen

    def mended(self, word: str) -> str:
        """The menu's word that this is a slip of the finger away from, or else itself."""
        if len(word) < _SHORTEST_MENDED or not word.isalpha() or self.has(word) or self.grammar.knows(word):
            return word
        from rapidfuzz import distance, process

        known = self._spelt.get(word[0], {})
        best = process.extractOne(word, list(known), scorer=distance.OSA.distance, score_cutoff=2)
        is_near = best and (best[1] < 2 or max(len(word), len(known[best[0]]) - 1) >= _TWO_SLIPS_FROM)
        # In so short a word, another letter more likely makes somebody's name: "Ines" is not "iced".
        is_swap = (
            best
            and len(word) == _SHORTEST_MENDED >= len(known[best[0]])
            and not _has_same_letters(word, best[0])
        )
        if best and is_near and not is_swap and (not self._is_word(word) or _has_same_letters(word, best[0])):
            return known[best[0]]
        return self._in_full(word)

    def _in_full(self, word: str) -> str:
        """The one word of an item's name that this is the beginning of, as "capp" is."""
        stem = max(self.spelling.key(word), word[:_SHORTEST_MENDED], key=len)
        begun = {each for each in self._spelt.get(word[0], {}).values() if each.startswith((word, stem))}
        meant = {item: each for each in sorted(begun) for item in self.containing([each]) if not item.group}
        is_clear = len(meant) == 1 or len(set(meant.values())) == 1
        return next(iter(meant.values())) if is_clear and not any(map(self._is_word, (word, stem))) else word

    def items(self, said: str) -> list[Entry]:
        """The items that some words may mean."""
        if exact := self.menu.item(said):
            return [exact]
        either = re.split(self.language.marker("either"), said, maxsplit=_MOST_ALTERNATIVES, flags=re.I)
        return list(
            dict.fromkeys(
                item for each in either for item in self._meant(each, lambda entry: not entry.group)
            )
        )

    def options(self, item: Entry, said: str) -> tuple[str, list[Entry]]:
        """How much, and of which of an item's options. "Extra large" may be an option's own name."""
        bare = without_amount(said)
        for words in (said, bare):
            if exact := self.menu.option(item, words):
                return said.removesuffix(words), [exact]
        words = said if self.named(self.spelling.plain_words(said)) else bare
        return said.removesuffix(words), self._meant(words, partial(accepts, item))

    def options_by_stem(self, word: str) -> list[Entry]:
        return self._by_stem.get(" ".join(self.language.terms(word)), [])

    @cached_property
    def _by_stem(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in (each for each in self.menu.entries if each.group):
            for stem in {" ".join(self.language.terms(name)) for name in (entry.name, *entry.aliases)} - {""}:
                found[stem].append(entry)
        return found

    def _meant(self, said: str, is_fit: Callable[[Entry], bool]) -> list[Entry]:
        plain = [self.mended(word) for word in self.spelling.plain_words(said)]
        bare = [word for word in plain if self.has(word) or not self.grammar.knows(word)]
        for find, each in ((self.named, plain), (self.named, bare), (self.containing, bare)):
            if each and (found := list(filter(is_fit, find(each)))):
                return found
        return []

    def _add(self, entry: Entry, plain: list[str]) -> None:
        self.longest = max(self.longest, len(plain))
        for variant in self._variants(plain):
            for form in self.spelling.forms(variant):
                self._named[form][entry] = None
        keys = frozenset(map(self.spelling.key, plain))
        for key in keys:
            self._having[key].append((entry, keys))
        for word in filter(str.isalpha, [*plain, "".join(plain)]):
            plurals = (word + ending for ending in self.language.tables["notation"]["plurals"])
            self._spelt[word[0]] |= dict.fromkeys((word, *plurals), word)

    def _add_compounds(self) -> None:
        """If "burger" is a word of this menu, a cheeseburger has it in its name too."""
        for word, having in list(self._having.items()):
            for ending in (word[at:] for at in range(_SHORTEST_MENDED - 1, len(word) - _SHORTEST_MENDED + 1)):
                if ending in self._having:
                    self._having[ending] += [
                        (entry, name | {ending}) for entry, name in having if ending not in name
                    ]

    def _variants(self, plain: list[str]) -> Iterator[list[str]]:
        if plain:
            yield plain
        # "The Big One" is also asked for as "two big ones".
        if len(plain) > 1 and self.language.has("definite", plain[0]):
            yield plain[1:]


def _has_same_letters(one: str, other: str) -> bool:
    """As when two are swapped or one is doubled, which seldom turns one real word into another."""
    return set(one) == set(other)
