"""Turns a model's move into a step for the gate, with a reading for staff's summaries."""

from dataclasses import replace
from typing import Any

from deskhand.brains.llm import offers, steering
from deskhand.brains.llm.arguments import completed
from deskhand.brains.llm.exchange import Offer
from deskhand.brains.llm.replies import declined
from deskhand.brains.local.opinion import Opinion
from deskhand.config import Priority
from deskhand.core.agents import ESCALATION
from deskhand.core.choices import names_a_number
from deskhand.core.guarding import Veil
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Call, Consult, Handoff, Reading, Reply, Step, Transfer, View
from deskhand.core.tools import Fit
from deskhand.language import Phrase
from deskhand.language.questions import inquires, is_question


def fits(arguments: dict[str, Any], offer: Offer) -> bool:
    """For the steering tools, which take only text. An agent's own are checked by the gate."""
    return all(
        isinstance(value := arguments.get(name), str)
        and value in offer.schema["properties"][name].get("enum", [value])
        for name in offer.schema["required"]
    )


def revealed(value: Any, veil: Veil) -> Any:
    match value:
        case str():
            return veil.reveal(value)
        case list():
            return [revealed(each, veil) for each in value]
        case dict():
            return {name: revealed(each, veil) for name, each in value.items()}
    return value


def is_overruled(tool: str, view: View, opinion: Opinion) -> bool:
    """A message that a tool has read in full may still be for some other tool, or for a person.

    But a model's own reading of it could only lose a word, and its own reply would have nothing behind it.
    """
    own = view.agent.tools.get(tool)
    is_elsewhere = tool == steering.HAND_OVER or (own is not None and own.recognises is None)
    # Such as the name that an order was waiting for, which is no question at all.
    is_claimed = (
        tool == steering.DECLINE and isinstance(opinion.step, Call) and opinion.finding.fit >= Fit.LIKELY
    )
    return (opinion.is_certain or (is_claimed and not view.observations)) and not (
        is_elsewhere or view.asked_by
    )


def adds_to_no_ticket(tool: str, view: View) -> bool:
    """Weak models end a look-up so, and the customer would be asked for the number of a ticket."""
    state, language = view.context.state, view.context.language
    is_spoken_of = any(language.has("ticket", each) for each in (view.text, *(e.text for e in view.history)))
    return tool == "add_to_ticket" and bool(view.observations) and not (is_spoken_of or state.waiting)


def step_for(tool: str, arguments: dict[str, Any], view: View, opinion: Opinion) -> Step:
    if tool in (steering.HAND_OVER, offers.OPEN_TICKET) and _gives_up_too_soon(arguments, view, opinion):
        return opinion.step if isinstance(opinion.step, Call) else declined(view, opinion)
    match tool:
        case steering.DECLINE:
            return declined(view, opinion)
        case steering.DROP if view.context.state.waiting:
            return Reply(Phrase("tool.cancelled"), cancels=True)
        case steering.HAND_OVER:
            return Handoff(arguments["reason"])
        case steering.TRANSFER:
            return Transfer(arguments["colleague"])
        case steering.ASK:
            return Consult(arguments["colleague"], arguments["question"])
    own = view.agent.tools.get(tool)
    if own and own.verified and _is_general_question(view, opinion):
        return declined(view, opinion)
    return Call(tool, completed(own, arguments, view, opinion.step) if own else arguments)


def _gives_up_too_soon(arguments: dict[str, Any], view: View, opinion: Opinion) -> bool:
    """Weak models pass whatever puzzles them to staff. A question gets the offer of a person first."""
    language, local, guess = view.context.language, opinion.step, opinion.finding.guess
    if view.observations or view.agent.name == ESCALATION:
        return False
    if (
        guess
        and guess.topic == arguments.get("topic")
        and view.context.settings.topic(guess.topic).outcome != "answer"
    ):
        return False
    if any(language.has(marker, view.text) for marker in ("trouble", "anybody")):
        return False
    if isinstance(local, Call):
        return local.tool != offers.OPEN_TICKET and opinion.is_likely
    return not opinion.has_request or (
        is_question(view.text, language) and not language.has("ticket", view.text)
    )


def _is_general_question(view: View, opinion: Opinion) -> bool:
    """ "Is there a warranty?" is no reason to make a visitor prove who they are."""
    ctx, text = view.context, view.text
    if (
        ctx.customer
        or view.asked_by
        or ctx.state.case.problems
        or isinstance(opinion.step, Call)
        or names_a_number(text)
    ):
        return False
    return inquires(text, ctx.language) and not (
        ctx.language.has("own", text) or ctx.language.has("speaker", text)
    )


def with_reading(
    step: Step, arguments: dict[str, Any], view: View, opinion: Opinion, topics: list[str]
) -> Step:
    """The local brain's reading, as far as the model's step bears it out."""
    if isinstance(step, Transfer):
        return step
    reading = Reading() if view.observations else _first_reading(step, view, opinion)
    files = isinstance(step, Handoff) or (isinstance(step, Call) and step.tool == offers.OPEN_TICKET)
    if not files:
        return replace(step, reading=reading)
    # The owner wrote the examples to say what should happen, so a sure match with them stands.
    if opinion.finding.has_topic and opinion.finding.guess:
        reading = replace(reading, topic=opinion.finding.guess.topic, sure=True)
    elif arguments.get("topic") in topics:
        reading = replace(reading, topic=arguments["topic"], confidence=None, sure=True)
    if arguments.get("urgency") in list(Priority):
        reading = replace(reading, priority=Priority(arguments["urgency"]))
    if reading.sure and reading.topic and view.context.settings.topic(reading.topic).outcome == "escalate":
        step = Handoff(Reason.RULE)
    return replace(step, reading=reading)


def _first_reading(step: Step, view: View, opinion: Opinion) -> Reading:
    state, local = view.context.state, opinion.step
    # A model that speaks again takes a second request itself. After a receipt or a question, it does not.
    tool = view.agent.tools.get(step.tool) if isinstance(step, Call) else None
    is_last = tool and (not tool.only_reads or (tool.verified and view.context.customer is None))
    is_first_part = tool and isinstance(local, Call) and local.tool == tool.name
    reading = replace(local.reading, why="")
    if not (is_last and is_first_part):
        reading = replace(reading, rest="", series=None)
    if isinstance(step, Reply) and step.outcome is Outcome.DECLINE and not step.missed:
        return replace(reading, problem="", sure=False)
    is_first = opinion.has_request and not (state.case.problems or state.waiting)
    return replace(reading, problem=opinion.finding.text) if is_first else reading
