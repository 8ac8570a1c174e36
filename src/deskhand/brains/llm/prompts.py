"""The texts that a model reads. A file of the same name in a desk's `prompts/` replaces each."""

import tomllib
from pathlib import Path

from deskhand.config import Settings
from deskhand.errors import SetupError, nearest
from deskhand.language.phrases import placeholders

_BUILT_IN = Path(__file__).with_name("prompts")
_NOTES = "notes.toml"


class Prompts:
    def __init__(self, settings: Settings, folder: Path | None) -> None:
        self._notes = _notes_in(_BUILT_IN)
        blocks = _blocks_in(_BUILT_IN)
        if folder and folder.is_dir():
            self._reword(_notes_in(folder), folder / _NOTES)
            own, known = _blocks_in(folder), [*blocks, *settings.phases]
            for name in own.keys() - known:
                raise SetupError(f"{folder}: '{name}' is no block or phase. {nearest(name, known)}")
            blocks |= own
        for name in settings.phases.keys() - blocks.keys():
            raise SetupError(f"phases.{name}: write what the model should do then in prompts/{name}.md.")
        # Not `format`, since a prompt may well show JSON.
        business = settings.name or self.note("standing.unnamed")
        self._blocks = {
            name: text.replace("{name}", business).replace("{contact}", settings.contact)
            for name, text in blocks.items()
        }

    def block(self, name: str) -> str:
        """Nothing, for a phase that a conversation is in and the desk no longer has."""
        return self._blocks.get(name, "")

    def note(self, key: str, /, **values: object) -> str:
        return self._notes[key].format_map(values)

    def _reword(self, own: dict[str, str], file: Path) -> None:
        for key, text in own.items():
            if key not in self._notes:
                raise SetupError(f"{file}: '{key}' is not a note. {nearest(key, self._notes)}")
            given = placeholders(self._notes[key])
            try:
                text.format_map(dict.fromkeys(given, ""))
            except (LookupError, ValueError, AttributeError):
                usable = ", ".join(f"{{{name}}}" for name in sorted(given)) or "no value"
                raise SetupError(f"{file}: {key} must be text, and can use {usable}.") from None
        self._notes |= own


def _blocks_in(folder: Path) -> dict[str, str]:
    files = (file for file in folder.iterdir() if file.suffix.lower() in (".md", ".txt"))
    return {file.stem.lower(): _read(file).strip() for file in files if not file.name.startswith(".")}


def _notes_in(folder: Path) -> dict[str, str]:
    file = folder / _NOTES
    try:
        tables = tomllib.loads(_read(file)) if file.is_file() else {}
        return {f"{group}.{name}": text for group, table in tables.items() for name, text in table.items()}
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{file}: {error}") from None
    except AttributeError:
        raise SetupError(f"{file}: each note belongs under a header, such as [tools].") from None


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{file} must be saved as UTF-8.") from None
