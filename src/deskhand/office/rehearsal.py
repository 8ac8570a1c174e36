"""Plays a desk's test conversations, each on a database of its own, and says what came out differently."""

import copy
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from deskhand.config import Strict, check
from deskhand.core.customers import Caller
from deskhand.core.mail import Mail
from deskhand.core.names import ActionStatus, Outcome
from deskhand.core.records import Turn
from deskhand.desk import Desk
from deskhand.errors import InputError, SetupError, nearest
from deskhand.language.text import fold
from deskhand.office import exports
from deskhand.office.samples import Samples
from deskhand.office.yaml_files import read_yaml

Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]

_CONTAINS = "_has"


class Exchange(Strict):
    say: str
    after_minutes: float = Field(0, ge=0, le=5_000_000)
    outcome: Outcome | None = None
    agent: str | None = None
    source: str | None = None
    reply_has: Texts = []
    reply_lacks: Texts = []
    actions: dict[str, ActionStatus] | None = None


class Script(Strict):
    name: str
    user: str | None = None
    roles: Texts = []
    turns: list[Exchange] = Field(min_length=1)
    records: dict[str, list[dict[str, str]]] = {}
    """For each kind of export, all the rows that the conversation must have added or changed, in order."""


@dataclass
class Performance:
    script: Script
    turns: list[Turn] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)


@dataclass
class _Mailbox:
    """Stands in for the customer's, so that a script can say {code}."""

    code: str = ""
    delivers = True

    def send(self, mail: Mail) -> None:
        self.code = next(iter(re.findall(r"\b\d{6}\b", mail.text)), self.code)


def script_files(folder: Path) -> list[Path]:
    return sorted(
        file for file in folder.rglob("*") if file.suffix.lower() in (".yaml", ".yml") and file.is_file()
    )


def read_scripts(file: Path) -> list[Script]:
    listed = [
        each
        for document in read_yaml(file)
        for each in (document if isinstance(document, list) else [document])
    ]
    scripts = [check(Script, each, f"{file}, conversation {number}") for number, each in enumerate(listed, 1)]
    for script in scripts:
        _check_columns(script, f"{file}, '{script.name}'")
    return scripts


async def play(desk: Desk, script: Script, samples: Samples) -> Performance:
    _check_columns(script, f"'{script.name}'", desk)
    await desk.engine.sorter()
    played, start, waited = Performance(script), desk.wiring.clock(), timedelta()

    def clock() -> datetime:
        return start + waited

    mailbox, caller = _Mailbox(), Caller(script.user, script.roles) if script.user else None
    stage = copy.copy(desk)
    stage.engine = desk.engine.rehearsal(clock, mailbox)
    async with stage:
        await stage.wiring.database.write(lambda db: samples.add(db, stage.wiring))
        before = {kind: _rows(stage, kind) for kind in script.records}
        for number, exchange in enumerate(script.turns, 1):
            waited += timedelta(minutes=exchange.after_minutes)
            await stage.run_due()
            turn = await stage.chat(
                exchange.say.replace("{code}", mailbox.code), conversation="test", caller=caller
            )
            played.turns.append(turn)
            if wrong := list(_turn_differences(exchange, turn)):
                played.differences = [f"turn {number}: {each}" for each in wrong]
                # What follows a wrong turn is a different conversation, and would only add noise.
                return played
        for kind, wanted in script.records.items():
            added = [row for row in _rows(stage, kind) if row not in before[kind]]
            played.differences += _record_differences(kind, wanted, added)
    return played


def _rows(desk: Desk, kind: str) -> list[dict[str, Any]]:
    return list(exports.rows(desk, exports.kind_named(kind)))


def _check_columns(script: Script, where: str, desk: Desk | None = None) -> None:
    """Without a desk, a column of either a shop's orders or a restaurant's passes."""
    for name, rows in script.records.items():
        try:
            kind = exports.kind_named(name)
        except InputError as error:
            raise SetupError(f"{where}: {error}") from None
        known = kind.at(desk).names if desk else kind.names + (kind.in_restaurant or kind).names
        for column in {column for row in rows for column in row}:
            if column.removesuffix(_CONTAINS) not in known:
                raise SetupError(f"{where}: {name} have no '{column}'. {nearest(column, known)}")


def _turn_differences(wanted: Exchange, turn: Turn) -> Iterator[str]:
    statuses = (
        None if wanted.actions is None else {tool: status.value for tool, status in wanted.actions.items()}
    )
    for what, expected, got in (
        ("outcome", wanted.outcome, turn.outcome),
        ("agent", wanted.agent, turn.agent),
        ("source", wanted.source, turn.sources[0].path if turn.sources else "none"),
        ("actions", statuses, {call.tool: call.status.value for call in turn.actions}),
    ):
        if expected is not None and expected != got:
            yield f"expected {what} {expected}, got {got}"
    yield from (
        f"the reply lacks “{text}”" for text in wanted.reply_has if fold(text) not in fold(turn.reply)
    )
    yield from (
        f"the reply should not have “{text}”" for text in wanted.reply_lacks if fold(text) in fold(turn.reply)
    )


def _record_differences(
    kind: str, wanted: list[dict[str, str]], added: list[dict[str, Any]]
) -> Iterator[str]:
    if len(wanted) != len(added):
        yield f"expected {len(wanted)} new in {kind}, got {len(added)}"
        return
    for number, (expected, row) in enumerate(zip(wanted, added, strict=True), 1):
        for column, value in expected.items():
            if not _matches(column, value, row):
                got = row[column.removesuffix(_CONTAINS)]
                yield f"{kind} {number}: expected {column} “{value}”, got “{got}”"


def _matches(column: str, expected: str, row: Mapping[str, object]) -> bool:
    value = row[column.removesuffix(_CONTAINS)]
    got = fold("" if value is None else str(value))
    return fold(expected) in got if column.endswith(_CONTAINS) else fold(expected) == got
