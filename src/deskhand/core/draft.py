"""A turn's work so far. Nothing in it counts until `store` commits it."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from deskhand.config.channels import Mode
from deskhand.core import actions, audit, conversations, events, held, lease, once, parts, records, tickets
from deskhand.core.actions import Action
from deskhand.core.agents import Agent
from deskhand.core.case import Case
from deskhand.core.closing import Closing, closing_words, introduced
from deskhand.core.conversations import Conversation
from deskhand.core.effort import Effort
from deskhand.core.events import Event, Part
from deskhand.core.identity.standing import Identity
from deskhand.core.names import ActionStatus, Author, Outcome, Phase, Status
from deskhand.core.phases import Progress, next_phase
from deskhand.core.records import ToolCall, Turn
from deskhand.core.results import Result
from deskhand.core.source import Source
from deskhand.core.state import LastCall, State
from deskhand.core.steps import Observation, Reading, View
from deskhand.core.team import Team
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words
from deskhand.language.text import shorten

SAID_NO = "said_no"

_MESSAGES_HEARD = 5
_OPENING_CHARACTERS = 600


class Draft:
    def __init__(
        self, wiring: Wiring, conversation: Conversation, identity: Identity, log: Sequence[Event], mode: Mode
    ) -> None:
        self.wiring = wiring
        self.mode = mode
        self.conversation = conversation
        self.identity = identity
        self.messages = [e for e in log if e.author is Author.CUSTOMER and e.seq > conversation.answered_seq]
        self.history = [event for event in log if event not in self.messages]
        self.text = "\n".join(message.text for message in self.messages)
        stored = State.load(conversation.state)
        self.state = stored.belonging_to(identity.customer.id) if identity.customer else stored
        self.team = Team(wiring.agents, self.state, is_queued=conversation.status is Status.QUEUED)
        self.effort = Effort()
        heard = [event.text for event in reversed(log) if event.author is Author.CUSTOMER][:_MESSAGES_HEARD]
        self.context = wiring.context(
            conversation.id,
            identity.customer,
            self.state,
            roles=identity.roles,
            sender=conversation.contact if conversation.is_by_mail else None,
            heard=heard,
            request=self.text,
            trace=self.decided,
        )
        self.turn = Turn(
            uuid.uuid4().hex, conversation.id, Outcome.DECLINE, self.agent.name, conversation.phase
        )
        self.contact = conversation.contact
        self.calls: list[Action] = []
        self.closing = Closing(stored.waiting)
        self.stopped: list[tuple[Action, str | None]] = []
        """The calls that were refused or failed, each with its rule, until the audit trail has them."""
        self.shown: list[Part] = []
        """The cards and buttons of the latest call."""
        self.has_acted = False
        self.is_finished = False
        self._unsent: list[str] = []
        self._flags: list[str] = []
        self._topic: str | None = None
        self._is_recorded = False

    @property
    def agent(self) -> Agent:
        return self.team.holder

    @property
    def latest_reply(self) -> Event | None:
        return next((event for event in reversed(self.history) if event.author is not Author.CUSTOMER), None)

    def view(self, request: str, observations: Sequence[Observation]) -> View:
        seen, colleagues = tuple(observations), self.team.colleagues
        return View(
            request,
            self.history,
            self.agent,
            self.turn.phase,
            self.context,
            seen,
            colleagues,
            said="\n\n".join([self.turn.reply, *self._unsent]).strip(),
            effort=self.effort,
        )

    def new_action(self, tool: str) -> Action:
        customer = self.context.customer
        self.calls.append(
            Action(tool, {}, self.conversation.id, customer.id if customer else None, self.context.now)
        )
        return self.calls[-1]

    def ran(self, action: Action, result: Result) -> None:
        self.decided(f"gate: {action.tool} is {action.status}")
        self.state.last_call = LastCall(action.tool, action.arguments, result.leads_to)
        self.state.listed = list(result.listed) or self.state.listed
        self.shown = [card.as_part() for card in result.cards]
        if result.record:
            self.state.case.add_record(result.record)

    def decided(self, decision: str) -> None:
        self.turn = replace(self.turn, decisions=(*self.turn.decisions, decision))

    def flag(self, guards: Sequence[str]) -> None:
        """Has staff look at the conversation, because of what some guards saw."""
        for guard in guards:
            self.decided(f"guard: flagged by {guard}")
        self._flags += guards

    def understood(self, request: str, reading: Reading) -> None:
        state = self.state
        # A question that found no answer stays part of the case, so that staff see every miss.
        if reading.problem and not (state.misses or reading.goes_on):
            state.case = Case(records=state.case.records)
        if reading.problem:
            state.case.add_problem(reading.problem)
            state.last_call, state.opening = (
                None,
                state.opening or shorten(reading.problem, _OPENING_CHARACTERS),
            )
        state.case.hear(request, self.wiring.language)
        if reading.topic and reading.sure:
            state.case.file_under(reading.topic, self.wiring.settings)
            self._topic = reading.topic
        if reading.priority:
            state.case.priority = reading.priority.at_least(state.case.priority)
        if reading.phase:
            self.turn = replace(self.turn, phase=reading.phase)
        if reading.topic and self.turn.topic is None:
            self.turn = replace(self.turn, topic=reading.topic, confidence=reading.confidence)
        state.later, state.series = reading.rest or state.later, reading.series or state.series
        self.flag(reading.flagged_by)
        if reading.why:
            self.decided(reading.why)

    def say(
        self, words: Words | None, outcome: Outcome | None = None, sources: Sequence[Source] = ()
    ) -> None:
        # Two parts of one message may well get the same answer.
        if (text := self.context.say(words)) and text not in self._unsent:
            self._unsent.append(text)
        for source in sources:
            self.state.case.add_article(source.title)
        self.closing.gives_address |= outcome is Outcome.ROUTE
        strongest = max(self.turn.outcome, outcome or self.turn.outcome, key=list(Outcome).index)
        self.turn = replace(self.turn, outcome=strongest, sources=(*self.turn.sources, *sources))

    def hold(self, db: Connection) -> Conversation:
        """The conversation as it is now, provided that it is still this turn's to answer."""
        current = conversations.get(db, self.conversation.id)
        if current.lease != self.conversation.lease or current.status != self.conversation.status:
            raise lease.Overtaken
        # A newer message may be the missing detail, or a "wait". Once something is done, it must be told.
        if current.asked_seq != self.conversation.asked_seq and not self.has_acted:
            raise lease.Overtaken
        return current

    def store(self, db: Connection, current: Conversation, *, finished: bool = True) -> None:
        """Commits what has been said so far. `current` comes from `hold`, in the same transaction."""
        now = self.wiring.clock()
        if finished:
            self.say(*closing_words(self.closing, self.context, self.contact, current.status))
        if self._unsent:
            self._send(db, current, self._parts(finished))
        if self._flags:
            note = Phrase("guard_note.flagged", guards=list(dict.fromkeys(self._flags)))
            events.alert(db, current, self.wiring.note(note), now)
            self._flags = []
        self._store_stops(db, now)
        self._store_read_back(db, now)
        if self.contact != current.contact:
            current.contact = self.contact
            tickets.set_contact(db, current.id, self.contact, now, self.wiring.services)
        current.phase, current.state = self._phase(current), self.state.dump()
        current.answered_seq = self.conversation.asked_seq
        if finished:
            lease.release(current, now)
        conversations.save(db, current)
        calls = tuple(ToolCall(call.tool, call.status, call.arguments, call.result) for call in self.calls)
        self.turn = replace(
            self.turn,
            agent=self.agent.name,
            actions=calls,
            phase=current.phase,
            brain=self.effort.brain,
            **vars(self.effort.usage),
        )
        records.save(db, self.turn, current.answered_seq, now, again=self._is_recorded)
        if not finished and current.status is not self.conversation.status:
            self.team = Team(self.wiring.agents, self.state, is_queued=current.status is Status.QUEUED)
        self.conversation.status, self._is_recorded, self.is_finished = current.status, True, finished

    def _store_stops(self, db: Connection, now: datetime) -> None:
        while self.stopped:
            action, rule = self.stopped.pop(0)
            actions.advance(db, action, ActionStatus.AWAITING_CUSTOMER, action.status, now)
            audit.enter(
                db, action, action.status, audit.CUSTOMER if rule == SAID_NO else audit.DESK, now, rule
            )

    def _store_read_back(self, db: Connection, now: datetime) -> None:
        """Keeps the actions' rows in step: one at most awaits a yes, the one that the reply ends with."""
        before, after = (
            each.action if each else None for each in (self.closing.waited_before, self.state.waiting)
        )
        if before == after:
            return
        once.cancel_read_backs(db, self.conversation.id, now)
        for call in self.calls:
            if call.id == after:
                actions.add(db, call, now)
                audit.enter(db, call, "asked", audit.CUSTOMER, now)

    def _send(self, db: Connection, current: Conversation, beside: list[Part]) -> None:
        text, self._unsent = "\n\n".join(self._unsent), []
        beside, self.shown = parts.fitting(beside, text), []
        if self.mode == "drafts":
            held.add(db, current, text, beside, self.turn.id, self.wiring.clock())
            return
        text = introduced(text, self.state, self.wiring)
        events.append(
            db, current, Author.ASSISTANT, text, self.wiring.clock(), parts=beside, turn_id=self.turn.id
        )
        self.turn = replace(self.turn, reply=f"{self.turn.reply}\n\n{text}".lstrip())

    def _parts(self, finished: bool) -> list[Part]:
        found = [parts.of_sources(self.turn.sources, self.context)] if self.turn.sources else []
        found += [*self.shown, *(parts.of_closing(self.context) if finished else [])]
        taken = (ActionStatus.AWAITING_STAFF, ActionStatus.PENDING, ActionStatus.DONE)
        return found + [
            {"type": "receipt", "action": call.id}
            for call in self.calls
            if call.facts and call.status in taken
        ]

    def _phase(self, current: Conversation) -> str:
        if current.status is Status.QUEUED:
            return Phase.ESCALATE
        ran = [call.tool for call in self.calls if call.status in (ActionStatus.DONE, ActionStatus.PENDING)]
        # A brain that has moved the phase has already weighed the message's words and topic.
        has_moved = self.turn.phase != self.conversation.phase and self.effort.usage.model_calls
        progress = Progress(
            text="" if has_moved else self.text,
            topic=None if has_moved else self._topic,
            is_verified=self.context.customer is not None,
            has_request=bool(self.state.misses),
            is_clear=bool(self.turn.sources or self.calls),
            tools_run=ran,
        )
        return next_phase(self.turn.phase, progress, self.wiring.settings)
