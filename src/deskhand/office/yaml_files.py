"""Reads and writes the YAML files that owners keep."""

import re
from pathlib import Path
from typing import Any

import yaml

from deskhand.errors import SetupError
from deskhand.sheets import read_text

_MOST_BYTES = 2_000_000
_WIDEST_LINE = 110


class _AsTyped(yaml.BaseLoader):
    """Every value stays text until a number is wanted: `say: no` is a word, and `0991` is not octal."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("a value that starts with * must be in quotes")
        return super().compose_node(parent, index)


def read_yaml(file: Path) -> list[Any]:
    """The documents in a file."""
    if file.stat().st_size > _MOST_BYTES:
        raise SetupError(f"{file} is larger than {_MOST_BYTES // 1_000_000} MB. Split it.")
    try:
        return [document for document in yaml.load_all(read_text(file), _AsTyped) if document]
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file}, line {mark.line + 1}" if mark else file
        cause = getattr(error, "problem", None) or re.sub(r"\s+", " ", str(error))
        raise SetupError(
            f"{place}: {cause}. Text that holds ': ' or starts with a symbol needs quotes."
        ) from None


def as_yaml(value: object) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=_WIDEST_LINE)
