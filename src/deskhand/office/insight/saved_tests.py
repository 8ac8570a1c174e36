"""Turns a conversation into a script for `deskhand test`."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise, takewhile
from pathlib import Path

from sqlalchemy import Connection, select

from deskhand.core import audit, conversations, records
from deskhand.core.identity.claims import CODE_MARK, PIN_MARK
from deskhand.core.message import checked_text
from deskhand.core.names import Outcome
from deskhand.core.records import Turn
from deskhand.desk import Desk
from deskhand.edits import TESTS
from deskhand.errors import Conflict, InputError, NotFound
from deskhand.language.text import printable, shorten
from deskhand.office import files
from deskhand.office.insight.turns import messages_of, text_of
from deskhand.office.privacy import quotations
from deskhand.office.rehearsal import Exchange, Script, script_files
from deskhand.office.staff import Staff
from deskhand.office.yaml_files import as_yaml
from deskhand.store.schema import turns

LONGEST_NAME = 100
MOST_TURNS = 50

# A shorter pause changes nothing, and would only clutter the file.
_PAUSE_WORTH_KEEPING = timedelta(minutes=5)


@dataclass(frozen=True)
class Proposal:
    script: Script

    replies: Sequence[str]
    """What the assistant said at each turn."""

    @property
    def lacks_a_pin(self) -> bool:
        return any(PIN_MARK in turn.say for turn in self.script.turns)


@dataclass(frozen=True)
class Correction:
    """What staff change in one turn of a proposal."""

    say: str

    outcome: Outcome | None
    """Left empty, any outcome passes."""

    reply_has: str = ""


class SavedTests(Staff):
    def __init__(self, desk: Desk, staff: str) -> None:
        super().__init__(desk, staff)
        self._edits = desk.engine.edits
        self._home = desk.engine.folder

    async def propose(self, conversation: str) -> Proposal:
        """A script that expects what happened, as far as the point where staff took over."""
        return await self._wiring.database.read(lambda db: _proposal(db, conversation))

    async def has(self, path: str) -> bool:
        """Whether there is a test at this path within the desk's folder."""
        if not (path and self._home):
            return False
        return self._home.path / path in await asyncio.to_thread(script_files, self._home.tests)

    async def save(
        self, conversation: str, name: str | None = None, corrections: Sequence[Correction] = ()
    ) -> str:
        """Writes a new file, and gives its path within the desk's folder.

        `corrections` has one for each turn that is to be kept. Without any, the proposal is saved as it is.
        """
        if self._home is None:
            raise Conflict("This desk is made in code, and has no folder to keep tests in.")
        script = (await self.propose(conversation)).script
        changes = {
            "name": _checked_name(script.name if name is None else name),
            "turns": self._corrected(script.turns, corrections) or script.turns,
        }
        folder, checked = self._home.tests / "saved", script.model_copy(update=changes)

        def work(db: Connection) -> Path:
            self._edits.catch_up(db)
            # Not by its name, which is most often the customer's words: other servers keep a list of files.
            wanted = f"{(now := self._wiring.clock()):%Y-%m-%d}.yaml"
            file = folder / files.unused(wanted, {each.name for each in folder.glob("*.yaml")})
            self._edits.write(
                db, file, as_yaml([checked.model_dump(mode="json", exclude_defaults=True)]).encode()
            )
            quotations.note(db, conversation, TESTS, f"{folder.name}/{file.name}")
            audit.append(db, "test_saved", audit.staff(self._staff), now, conversation_id=conversation)
            return file

        return (await self._wiring.database.write(work)).relative_to(self._home.path).as_posix()

    def _corrected(self, exchanges: Sequence[Exchange], corrections: Sequence[Correction]) -> list[Exchange]:
        if len(corrections) > len(exchanges):
            raise InputError(f"The conversation has only {len(exchanges)} turns to test.")
        corrected = []
        for exchange, correction in zip(exchanges, corrections, strict=False):
            # The article and the actions went with the outcome that staff say was wrong.
            changes: dict[str, object] = (
                {} if correction.outcome == exchange.outcome else {"source": None, "actions": None}
            )
            wanted = correction.reply_has.strip() and checked_text(correction.reply_has, self._wiring)
            changes |= {
                "say": checked_text(correction.say, self._wiring),
                "outcome": correction.outcome,
                "reply_has": [wanted] if wanted else [],
            }
            corrected.append(exchange.model_copy(update=changes))
        return corrected


def _checked_name(name: str) -> str:
    name = " ".join(printable(name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A test needs a name of 1 to {LONGEST_NAME} characters.")
    return name


def _proposal(db: Connection, conversation: str) -> Proposal:
    found = conversations.find(db, conversation)
    if found is None:
        raise NotFound(f"There is no conversation '{shorten(conversation, 60)}'.")
    taken = select(turns).where(turns.c.conversation_id == conversation).order_by(turns.c.answered_seq)
    rows = list(
        takewhile(lambda row: row.outcome != Outcome.SILENT, db.execute(taken.limit(MOST_TURNS)).all())
    )
    exchanges, replies = [], []
    for before, row in pairwise([*rows[:1], *rows]):
        turn = records.answering(db, conversation, row.answered_seq)
        # A script cannot send a file.
        written = [
            each for each in messages_of(db, conversation, row.answered_seq) if not each.part("attachment")
        ]
        if said := text_of(written).replace(CODE_MARK, "{code}"):
            exchanges.append(_exchange(said, row.created_at - before.created_at, turn))
            replies.append(turn.reply)
    if not exchanges:
        raise Conflict("The assistant answered nothing before staff took over, so there is nothing to test.")
    name = shorten(max((each.say for each in exchanges[:3]), key=len), LONGEST_NAME)
    return Proposal(Script(name=name, user=found.owner, turns=exchanges), replies)


def _exchange(said: str, pause: timedelta, turn: Turn) -> Exchange:
    return Exchange(
        say=said,
        after_minutes=round(pause / timedelta(minutes=1)) if pause >= _PAUSE_WORTH_KEEPING else 0,
        outcome=turn.outcome,
        source=turn.sources[0].path if turn.sources else None,
        actions={call.tool: call.status for call in turn.actions} or None,
    )
