"""One real call, to find out whether a model can serve."""

from deskhand.brains.llm.deliberation import Means
from deskhand.brains.llm.exchange import Exchange, Line, Offer, object_of
from deskhand.core.effort import Effort, Usage
from deskhand.core.state import State

_PING = "ping"


async def try_model(agent: str, means: Means) -> tuple[bool, Usage]:
    """Whether an agent's model calls a tool when told to, and what that took. Raises ModelFault."""
    note, effort = means.prompts.note, Effort()
    offer = Offer(_PING, note("tools.ping"), object_of({}))
    exchange = Exchange(note("standing.trial"), "", [Line(False, note("standing.trial"))], [offer])
    move = await means.models.ask(agent, exchange, means.wiring.context("", None, State()), effort)
    return move.tool == _PING, effort.usage
