"""The languages that a desk speaks."""

from pathlib import Path

from deskhand.config import Settings
from deskhand.language.language import Language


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

    def __getitem__(self, code: str) -> Language:
        if code not in self._loaded:
            self._loaded[code] = Language(code, self._settings.phrases if code == self.codes[0] else None)
        return self._loaded[code]
