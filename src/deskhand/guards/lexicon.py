"""The guards' words in all of a desk's languages, since an attack need not be in the one being spoken."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files

from deskhand.language import Languages, packs
from deskhand.language.packs import Tables


class Lexicon:
    def __init__(self, languages: Languages) -> None:
        self.codes, self._languages = languages.codes, languages

    @cached_property
    def tables(self) -> Sequence[Tables]:
        return list(self._read("guards").values())

    def signs(self) -> Mapping[str, Tables]:
        return self._read("guards_signs")

    def examples(self) -> dict[str, str]:
        listed = [each["guard_examples"] for each in self._read("guards_examples").values()]
        lines = {kind: [line for each in listed for line in each[kind].splitlines()] for kind in listed[0]}
        # Whatever calls for a person must not be taken for abuse.
        lines["harmless"] += packs.built_in(packs.ENGLISH)["cue_examples"]["fury"].splitlines()
        return {kind: "\n".join(dict.fromkeys(filter(None, texts))) for kind, texts in lines.items()}

    def any_of(self, table: str, name: str) -> str:
        """A pattern for any of the words of a list, in any case."""
        listed = {word.strip() for each in self.tables for word in each[table][name].split(",")}
        return rf"(?i:{'|'.join(map(re.escape, sorted(listed, key=lambda word: (-len(word), word))))})(?!\w)"

    @cached_property
    def own(self) -> Mapping[str, Tables]:
        """What the desk's own language files say, for its first language and for those that it has added."""
        codes = [code for code in self.codes if code == self.codes[0] or not packs.is_built_in(code)]
        return {code: self._languages[code].own_tables for code in codes}

    def _read(self, name: str) -> dict[str, Tables]:
        """One file of each language, which is far quicker than loading the language."""
        found: dict[str, Tables] = {}
        # Models obey English on any desk.
        for code in dict.fromkeys([*self.codes, packs.ENGLISH]):
            shipped = _shipped(code if packs.is_built_in(code) else packs.ENGLISH, name)
            own = {key: table for key, table in self.own.get(code, {}).items() if key in shipped}
            if own or packs.is_built_in(code):
                found[code] = packs.merged(shipped, own)
        return found


@cache
def _shipped(code: str, name: str) -> Tables:
    return tomllib.loads((files("deskhand.language") / code / f"{name}.toml").read_text(encoding="utf-8"))
