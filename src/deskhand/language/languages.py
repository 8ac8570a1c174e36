"""The languages that a desk speaks."""

import tomllib
from functools import cache
from pathlib import Path

from deskhand.config import Settings
from deskhand.language.language import Language
from deskhand.language.text import words


class Languages:
    def __init__(self, settings: Settings, folder: Path | None = None) -> None:
        """`folder` holds the desk's own language files."""
        self.codes = settings.languages
        self._settings, self._folder = settings, folder
        self._loaded: dict[str, Language] = {}

    @property
    def own(self) -> Language:
        """The desk's first language, which its staff read."""
        return self[self.codes[0]]

    def detect(self, text: str, current: str | None = None) -> Language:
        """The language in which to answer a text, in a conversation that has so far been in `current`."""
        said = set(words(text))
        code = current if current in self.codes else self.codes[0]
        scores = {each: len(said & _common_words(each)) for each in self.codes}
        best = max(scores, key=lambda each: scores[each])
        return self[best if scores[best] > scores[code] + bool(current) else code]

    def __getitem__(self, code: str) -> Language:
        if code not in self._loaded:
            self._loaded[code] = Language(code, self._settings.phrases if code == self.codes[0] else None)
        return self._loaded[code]


@cache
def _common_words(code: str) -> frozenset[str]:
    file = Path(__file__).with_name(code) / "notation.toml"
    listed = tomllib.loads(file.read_text(encoding="utf-8"))["detection"]["common"] if file.exists() else ""
    return frozenset(listed.split())
