"""One agent's model at work on one request: it is asked until it makes a move that code can take."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

from deskhand.brains.llm import briefing, moves, offers, steering
from deskhand.brains.llm.check import Check, Objection
from deskhand.brains.llm.dossier import Dossier
from deskhand.brains.llm.exchange import Exchange, ModelFault, Move
from deskhand.brains.llm.models import Models
from deskhand.brains.llm.prompts import Prompts
from deskhand.brains.llm.replies import reply_from
from deskhand.brains.llm.transcript import transcript_of
from deskhand.brains.local.opinion import Opinion
from deskhand.core.agents import ESCALATION
from deskhand.core.guarding import Place
from deskhand.core.names import Outcome
from deskhand.core.phases import Progress, next_phase
from deskhand.core.steps import Observation, Step, View
from deskhand.core.wiring import Wiring


@dataclass(frozen=True)
class Means:
    wiring: Wiring
    models: Models
    prompts: Prompts


class Deliberation:
    def __init__(self, means: Means, view: View, opinion: Opinion) -> None:
        """It searches the articles, so make it on a worker thread."""
        self._means, self._opinion = means, opinion
        self._topics = briefing.topics_of(opinion.sorter)
        self._dossier = Dossier(
            opinion.sorter, means.wiring.guards, means.prompts, means.wiring.languages.own
        )
        self._passages = self._dossier.look_up(view.text, view.context) if opinion.has_request else ""
        self._error = ""
        self.rest = opinion.step.reading.rest
        self._enter(_phase_now(view, opinion), view)

    def hear(self, seen: Observation, view: View) -> bool:
        """Tells the model what came of its move. False if code should give the result in its own words."""
        if seen.result is None:
            self._correct(seen.fault, "unknown tool")
            return True
        # An offer or a numbered list has to reach the customer as it is, or their answer would be misread.
        if seen.result.leads_to or seen.result.listed or seen.result.outcome is not Outcome.ANSWER:
            return False
        if self._opinion.is_certain:
            return False
        self._exchange.moves[-1].answer = self._dossier.add_result(seen.result, view.context) or ""
        return bool(self._exchange.moves[-1].answer)

    async def next_step(self, view: View) -> Step:
        while True:
            move = await self._means.models.ask(view.agent.name, self._exchange, view.context, view.effort)
            made = await asyncio.to_thread(self._weigh, move, view)
            if isinstance(made, Objection):
                note = self._means.prompts.note
                objection = note(
                    f"objections.{made.kind}", what=self._dossier.veil.hide(made.what, Place.MESSAGES)
                )
                self._correct(note("objections.lead_in", objection=objection), made.kind)
            elif made:
                return self._noted(made, move)

    def _weigh(self, move: Move, view: View) -> Step | Objection | None:
        """None for a move that is answered here, after which the model goes on."""
        offer = next((each for each in self._exchange.offers if each.name == move.tool), None)
        if move.arguments is None or (offer and not moves.fits(move.arguments, offer)):
            return Objection("arguments")
        arguments: dict[str, Any] = moves.revealed(move.arguments, self._dossier.veil)
        made: Step | Objection
        # The same look-up again would only go round in circles, so code gives its result.
        if move.tool in view.agent.tools and any(
            (each.tool, each.arguments) == (move.tool, move.arguments) for each in self._exchange.moves[:-1]
        ):
            raise ModelFault("it repeated a call")
        if moves.adds_to_no_ticket(move.tool, view):
            raise ModelFault("it added to a ticket that nobody has spoken of")
        if moves.is_overruled(move.tool, view, self._opinion):
            return self._opinion.step
        if offer and move.tool == steering.SEARCH:
            move.answer = self._dossier.search(
                arguments["query"][: view.context.settings.limits.message_characters]
            )
            return None
        if offer and move.tool == steering.MOVE:
            self._enter(arguments["phase"], view)
            return None
        if move.tool == steering.REPLY:
            check = Check(view, self._dossier, self._means.wiring, self._prompt)
            made = reply_from(move.arguments["text"], check, self._opinion)
        elif move.tool in steering.ALL and not offer:
            made = Objection("arguments")
        else:
            made = moves.step_for(move.tool, arguments, view, self._opinion)
        if isinstance(made, Objection):
            return made
        return moves.with_reading(made, arguments, view, self._opinion, self._topics)

    def _enter(self, phase: str, view: View) -> None:
        """Begins the exchange afresh, since a model's thinking cannot be replayed under another prompt."""
        prompts, veil = self._means.prompts, self._dossier.veil
        self._phase = phase
        facts = veil.hide(briefing.briefing(view, self._opinion, phase, prompts), Place.MESSAGES)
        self._exchange = Exchange(
            briefing.standing(view, self._topics, prompts),
            f"{facts}\n\n{self._passages}".strip(),
            transcript_of(view, self._means.wiring.guards, veil, prompts),
            offers.offers_for(view, self._topics, prompts),
        )
        blocks = (prompts.block(name) for name in ("identity", "rules", phase))
        self._prompt = "\n".join([*blocks, view.agent.instructions])

    def _correct(self, answer: str, error: str) -> None:
        if self._error:
            raise ModelFault(f"it erred twice ({self._error}, then {error})")
        self._error, self._exchange.moves[-1].answer = error, answer

    def _noted(self, step: Step, move: Move) -> Step:
        why = f"llm: {move.tool[:64]}" + (f", after one retry ({self._error})" if self._error else "")
        flags, self._dossier.flagged_by = tuple(self._dossier.flagged_by), []
        return replace(step, reading=replace(step.reading, why=why, phase=self._phase, flagged_by=flags))


def _phase_now(view: View, opinion: Opinion) -> str:
    finding = opinion.finding
    progress = Progress(
        text=view.text,
        is_verified=view.context.customer is not None,
        has_request=opinion.has_request,
        is_clear=opinion.has_request and finding.is_convincing,
        topic=finding.guess.topic if finding.guess and finding.has_topic else None,
    )
    return (
        view.phase
        if view.agent.name == ESCALATION
        else next_phase(view.phase, progress, view.context.settings)
    )
