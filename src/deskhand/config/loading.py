"""Reads `desk.toml` and the environment, and explains mistakes in tables that people write."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from deskhand.config.settings import Settings
from deskhand.errors import SetupError, nearest

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

Model = TypeVar("Model", bound=BaseModel)

_OVERRIDES = {
    "DESKHAND_BRAIN": "brain",
    "DESKHAND_MODEL": "model",
    "DESKHAND_MODEL_URL": "model_url",
    "DESKHAND_DATABASE_URL": "database_url",
    "DESKHAND_REDIS_URL": "redis_url",
}


def read_settings(folder: Path) -> Settings:
    file = folder / "desk.toml"
    if not file.is_file():
        raise SetupError(f"{folder} is not a desk: it has no desk.toml. `deskhand init` makes one.")
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        environment = read_environment(folder)
    except UnicodeDecodeError:
        raise SetupError(f"{file} and .env must be saved as UTF-8.") from None
    except (tomllib.TOMLDecodeError, OSError, RecursionError) as error:
        raise SetupError(f"{file}: {error}") from None
    overridden = [name for name in _OVERRIDES if environment.get(name)]
    table |= {_OVERRIDES[name]: environment[name] for name in overridden}
    return check(Settings, table, " with ".join([str(file), *overridden]))


def read_environment(folder: Path) -> dict[str, str | None]:
    return {**_dotenv(folder / ".env"), **os.environ}


def check(model: type[Model], table: object, where: str) -> Model:
    """The table as a model, or an error that names each wrong key and the nearest valid one."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise SetupError(
            "\n".join(f"{where}: {_explain(model, fault)}" for fault in error.errors())
        ) from None


def _dotenv(file: Path) -> dict[str, str | None]:
    if not file.is_file():
        return {}
    from dotenv import dotenv_values

    # Read, not loaded: one process may hold many desks, each with its own secrets.
    return dotenv_values(file, encoding="utf-8-sig")


def _explain(model: type[BaseModel], fault: "ErrorDetails") -> str:
    place = [step for step in fault["loc"] if step != "[key]"]
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in place).lstrip(".")
    match fault["type"]:
        case "extra_forbidden":
            return f"'{key}' is not a known key. {_meant(model, place)}"
        case "literal_error" | "enum":
            valid = re.findall(r"'([^']*)'", fault["ctx"]["expected"])
            return f"{key}: '{fault['input']}' is not allowed. {nearest(str(fault['input']), valid)}"
        case "value_error":
            return f"{key}: {fault['ctx']['error']}".removeprefix(": ")
        case "list_type" if isinstance(fault["input"], dict):
            return f"{key}: there can be several, so head each with [[{key}]]."
        case "model_type":
            return f"{key}: expected keys with values.".removeprefix(": ")
        case _:
            return f"{key}: {fault['msg']}."


def _meant(model: type[BaseModel], place: Sequence[str | int]) -> str:
    table, name = model, str(place[-1])
    for step in place[:-1]:
        if isinstance(step, str) and step in table.model_fields:
            table = next(_models_in(table.model_fields[step].annotation), table)
    # In TOML a key belongs to the header above it, so a right key often lands in the wrong table.
    if name in model.model_fields:
        return f"'{name}' belongs at the top, outside any table."
    for header, field in model.model_fields.items():
        if any(name in inner.model_fields for inner in _models_in(field.annotation)):
            return f"'{name}' belongs under '{header}'."
    return nearest(name, table.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
