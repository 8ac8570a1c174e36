"""The business's own tools."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from deskhand import Context, Phrase, tool


@tool(
    examples=["pause my plan", "take a break from my subscription", "put my account on hold for a while"],
    unlike=["resume my plan", "unpause my subscription", "cancel my plan"],
    verified=True,
    confirm=Phrase("plan.ask"),
)
def pause_plan(ctx: Context, months: Annotated[int, Field(ge=1, le=6)]) -> Phrase:
    """Pause the customer's subscription."""
    # Acme has no billing system, so the pause lasts as long as the conversation. Call yours here,
    # with ctx.customer.email and ctx.idempotency_key.
    ctx.memory["paused_months"] = months
    return Phrase("plan.paused_one" if months == 1 else "plan.paused", months=months)


@tool(
    examples=["show me the status log", "any known incidents?", "is there any maintenance planned?"],
    unlike=["what's the status of my ticket", "the whole site is down"],
)
def read_status_log() -> Phrase:
    """Read the latest incidents and maintenance from the status log."""
    latest = Path(__file__).with_name("status.txt").read_text(encoding="utf-8").splitlines()[-3:]
    return Phrase("status_log.latest", listed="\n".join(f"- {line}" for line in latest))
