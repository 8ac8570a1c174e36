"""A customer changes language while a question of ours is open."""

from contextlib import suppress

from deskhand.core import spoken
from deskhand.core.actions import Action
from deskhand.core.binding import question_for
from deskhand.core.draft import Draft
from deskhand.core.identity import challenge
from deskhand.core.names import Outcome
from deskhand.core.planning import prepare
from deskhand.core.results import Ask
from deskhand.core.state import Waiting
from deskhand.language import Phrase, Words


def has_switched(draft: Draft) -> bool:
    return spoken.at_end_of(draft.history, draft.wiring).language.code != draft.wiring.language.code


async def settle_switch(draft: Draft) -> bool:
    """True if the message only asks for a language. A read-back is not reworded: it has to be made afresh."""
    waiting = draft.state.waiting
    if waiting and not waiting.action and has_switched(draft):
        waiting.question = draft.context.say(await _asked_anew(draft, waiting)) or waiting.question
    is_request = draft.wiring.languages.is_request(draft.text)
    if not is_request or spoken.is_a_value(draft.text, waiting.argument if waiting else None):
        return False
    draft.decided(f"settle: asked for {draft.wiring.language.code}")
    draft.say(Phrase("language.switched"), Outcome.ANSWER)
    return True


async def _asked_anew(draft: Draft, waiting: Waiting) -> Words | None:
    if waiting.proof:
        if draft.state.code_address:
            return Phrase("identity.code_again")
        ways = await challenge.open_ways(draft)
        return challenge.opening(draft, ways) if ways else None
    tool, ctx = draft.agent.tools.get(waiting.tool), draft.context
    parameter = (
        next((each for each in tool.parameters if each.name == waiting.argument), None) if tool else None
    )
    if tool is None or parameter is None:
        return None
    # The call is only prepared again, because the tool itself might now act. The gate explains any fault.
    with suppress(Exception):
        try:
            await prepare(
                tool, Action(tool.name, dict(waiting.arguments), ctx.conversation, None, ctx.now), ctx
            )
        except Ask as ask:
            if ask.argument == waiting.argument:
                waiting.choices = list(ask.choices)
                return ask.say
    waiting.choices = []
    return question_for(parameter, ctx.language)
