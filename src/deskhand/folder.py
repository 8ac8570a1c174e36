"""A desk as a folder: where each thing is kept, and how the business's own tools are loaded."""

import importlib.util
import sys
import traceback
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from deskhand.config import Settings, read_settings
from deskhand.errors import SetupError


def mark_of_a_move(database: Path) -> Path:
    """Keeps a copy of the folder that lacks .env from serving old records, and paying their refunds again."""
    return database.with_name(f"{database.name}.moved")


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def knowledge(self) -> Path:
        return self.path / "knowledge"

    @property
    def examples(self) -> Path:
        return self.path / "examples.csv"

    @property
    def languages(self) -> Path:
        return self.path / "languages"

    @property
    def prompts(self) -> Path:
        return self.path / "prompts"

    @property
    def tests(self) -> Path:
        return self.path / "tests"

    @property
    def samples(self) -> Path:
        return self.path / "samples.yaml"

    @property
    def outbox(self) -> Path:
        return self.path / "outbox"

    @property
    def cache(self) -> Path:
        return self.path / ".cache"

    def left_by_a_move(self) -> list[Path]:
        return [file for mark in self.path.glob("*.moved") if (file := mark.with_suffix("")).is_file()]

    def settings(self) -> Settings:
        """The desk's settings, with relative paths taken from the folder, wherever the process started."""
        settings = read_settings(self.path)
        knowledge, model = settings.knowledge, self.path / settings.knowledge.embedding_model
        if model.is_dir():
            knowledge = knowledge.model_copy(update={"embedding_model": str(model)})
        url = self._database_url(settings.database_url or "sqlite:///desk.db")
        return settings.model_copy(update={"database_url": url, "knowledge": knowledge})

    def _database_url(self, url: str) -> str:
        scheme, slashes, file = url.partition(":///")
        if scheme != "sqlite" or not slashes or file in ("", ":memory:"):
            return url
        if (mark := mark_of_a_move(self.path / file)).exists():
            raise SetupError(
                "This desk's records have moved to PostgreSQL, so set DESKHAND_DATABASE_URL. "
                f"To go back to them as they were then, delete {mark}."
            )
        return URL.create("sqlite", database=str(self.path / file)).render_as_string()

    def definitions(self) -> dict[str, Any]:
        """What tools.py defines, by name."""
        file = self.path / "tools.py"
        # A name of its own, because one process may hold many desks, each with a tools.py.
        spec = importlib.util.spec_from_file_location(f"deskhand_tools_{uuid.uuid4().hex}", file)
        if not (file.is_file() and spec and spec.loader):
            return {}
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        # Last on the path, so that tools.py can import the modules beside it and they shadow nothing.
        if str(self.path) not in sys.path:
            sys.path.append(str(self.path))
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            lines = [
                frame.lineno
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename == str(file)
            ]
            place = f"{file}, line {lines[-1]}" if lines else file
            cause = error if isinstance(error, SetupError) else f"{type(error).__name__}: {error}"
            raise SetupError(f"{place}: {cause}") from error
        return vars(module)
