"""The languages that a desk speaks."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from deskhand.config import Settings
from deskhand.errors import SetupError
from deskhand.language import packs
from deskhand.language.detection import Detector, Signs
from deskhand.language.language import Language
from deskhand.language.packs import Tables


class Languages:
    def __init__(self, settings: Settings, folder: Path | None = None) -> None:
        """`folder` holds the desk's own language files. Each is checked now, and its language is spoken."""
        files = _files(folder) if folder else {}
        self.codes = list(dict.fromkeys([*settings.languages, *files]))
        for code in self.codes:
            if code not in files and not packs.is_built_in(code):
                raise SetupError(
                    f"languages: Deskhand does not come with '{code}'. "
                    f"Choose from en, es and fr, or add it as languages/{code}.toml."
                )
        self._tables = _own_tables(self.codes, files, settings.phrases) if files or settings.phrases else {}
        self._loaded: dict[tuple[str, ...], Language] = {}

    @property
    def own(self) -> Language:
        """The desk's first language, which its staff read."""
        return self[None]

    def __getitem__(self, code: str | None) -> Language:
        """The desk's own stands in for None, and for a language that it has stopped speaking."""
        return self._together([code if code and code in self.codes else self.codes[0]])

    def detect(self, text: str, current: str | None = None) -> Language:
        """The language in which to answer a text, in a conversation that has so far been in `current`."""
        return self[self.heard(text, current)]

    def heard(self, text: str, current: str | None = None) -> str | None:
        """That language's code, or None while nothing that the customer has written shows one."""
        if len(self.codes) == 1:
            return self.codes[0]
        return self._detector.heard(text, current if current in self.codes else None)

    def is_sentence(self, text: str) -> bool:
        """Whether a text is in any language at all, which a name or an address is not."""
        return self._detector.heard(text, None) is not None

    def is_request(self, text: str) -> bool:
        """Whether a text asks for one of the languages, and for nothing else."""
        return len(self.codes) > 1 and self._detector.asked_for(text) is not None

    def for_secrets(self, text: str, current: str | None = None) -> Language:
        """Reads a text in every language of which it has a word: "NIP 1234" is no sentence, but is a PIN."""
        hinted = self._detector.hinted(text) if len(self.codes) > 1 else []
        return self._together(list(dict.fromkeys([self[current].code, *hinted])))

    def _together(self, codes: Sequence[str]) -> Language:
        if (key := tuple(codes)) not in self._loaded:
            tables = _pooled([self[code] for code in codes]) if codes[1:] else self._tables.get(codes[0])
            self._loaded[key] = Language(codes[0], tables)
        return self._loaded[key]

    @cached_property
    def _detector(self) -> Detector:
        tables = {
            code: packs.merged(packs.detection(code), self._tables.get(code, {})) for code in self.codes
        }
        return Detector({code: Signs.of(each["detection"]) for code, each in tables.items()})


def _files(folder: Path) -> dict[str, Path]:
    return {file.stem: file for file in sorted(folder.glob("*.toml")) if not file.name.startswith(".")}


def _own_tables(codes: list[str], files: dict[str, Path], phrases: Tables) -> dict[str, Tables]:
    from deskhand.language import own_files

    own_files.check_wording({"phrases": phrases}, None)
    found: dict[str, Tables] = {code: {} for code in codes} | {codes[0]: {"phrases": phrases}}
    business = _business_phrases(found[codes[0]])
    for code, file in sorted(files.items(), key=lambda each: each[0] != codes[0]):
        with own_files.blaming(file):
            tables = own_files.load(file, None if code == codes[0] else business, codes)
        found[code] = packs.merged(tables, found[code])
        business = _business_phrases(found[codes[0]])
    # A business's phrase that nobody has translated is said in the desk's own language.
    return {code: packs.merged({"phrases": business}, tables) for code, tables in found.items()}


def _business_phrases(tables: Tables) -> Tables:
    built_in = packs.built_in(packs.ENGLISH)["phrases"]
    return {name: group for name, group in tables.get("phrases", {}).items() if name not in built_in}


def _pooled(languages: Sequence[Language]) -> Tables:
    tables = [language.tables for language in languages]
    return {
        "markers": {
            name: ",".join(each["markers"][name] for each in tables)
            for name in packs.built_in(packs.ENGLISH)["markers"]
        },
        "numbers": packs.merged(*(each["numbers"] for each in reversed(tables))),
        "words": {"stop": " ".join(each["words"]["stop"] for each in tables)},
        "notation": {"accents": "".join(each["notation"]["accents"] for each in tables)},
    }
