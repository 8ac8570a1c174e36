"""One turn, for every channel and every brain: screen, receive, take the lease, settle, think, store."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from deskhand.core import gate, lease, replica
from deskhand.core.draft import Draft
from deskhand.core.gestures import settle_gestures
from deskhand.core.guarded import guard_message, settle_guarded
from deskhand.core.identity.screening import screen
from deskhand.core.identity.settling import resume_proven
from deskhand.core.message import Message
from deskhand.core.names import Outcome
from deskhand.core.receive import Claim, Received, claim_again, receive
from deskhand.core.records import Turn
from deskhand.core.settle import settle
from deskhand.core.steps import Brain, Call
from deskhand.core.switched_off import pass_to_staff
from deskhand.core.thinking import think
from deskhand.core.wiring import Wiring

MOST_REQUESTS = 3
_WAIT_FOR_LEASE_SECONDS = 0.025


async def take_turn(wiring: Wiring, brain: Brain, message: Message) -> Turn:
    began, refreshed = time.perf_counter(), replica.Refreshed()
    with wiring.monitor.span("turn") as facts:
        message = await guard_message(wiring, await screen(wiring, message, refreshed))
        received, claim = await wiring.jot_with_customers(
            partial(receive, wiring=wiring, message=message), only=message.conversation
        )
        turn = await see_through(wiring, brain, received, claim, refreshed)
        facts.update(wiring.monitor.tell(turn, time.perf_counter() - began))
    return turn


async def see_through(
    wiring: Wiring, brain: Brain, received: Received, claim: Claim, refreshed: replica.Refreshed
) -> Turn:
    """Goes on until a message in the log has been answered, by this process or another."""
    while not isinstance(claim, Turn):
        if claim is None:
            await asyncio.sleep(_WAIT_FOR_LEASE_SECONDS)
            refreshed.clear()
        else:
            replica.Refreshed.of(claim.context).update(refreshed)
            with suppress(lease.Overtaken):
                async with lease.kept(wiring, claim.conversation):
                    return _as_heard(await _answer(claim, brain))
        claim = await wiring.jot_with_customers(
            partial(claim_again, wiring=wiring, received=received), only=received.conversation
        )
    return _as_heard(claim)


def _as_heard(turn: Turn) -> Turn:
    """A reply that is held for staff has not been given, so nothing of it goes to the caller."""
    return turn if turn.reply else replace(turn, outcome=Outcome.SILENT, sources=())


async def _answer(draft: Draft, brain: Brain) -> Turn:
    await replica.tend(draft.wiring)
    await replica.refresh(draft.wiring, draft.context)
    if draft.mode == "off":
        await pass_to_staff(draft)
    elif not (await settle_guarded(draft) or await settle_gestures(draft)):
        await _serve(draft, brain)
    if not draft.is_finished:
        # A new address reaches tickets, and through them every connector.
        only = draft.conversation.id if draft.contact == draft.conversation.contact else None
        await draft.wiring.database.jot(lambda db: draft.store(db, draft.hold(db)), only)
    return draft.turn


async def _serve(draft: Draft, brain: Brain) -> None:
    if not await settle(draft):
        await think(draft, brain, draft.text)
    await resume_proven(draft)
    await _go_through_series(draft)
    state = draft.state
    for _ in range(MOST_REQUESTS - 1):
        # A question that is only being repeated does not hold up the rest of this very message.
        is_repeated = state.waiting is draft.closing.waited_before and state.later in draft.text
        if state.later and (is_repeated or not state.waiting):
            request, state.later = state.later, ""
            await think(draft, brain, request)
            await _go_through_series(draft)


async def _go_through_series(draft: Draft) -> None:
    """Each further choice passes the gate by itself, with the answers that were given for the last."""
    state = draft.state
    while (series := state.series) and not state.waiting:
        last = next((each for each in reversed(draft.calls) if each.tool == series.tool), None)
        key, *others = series.keys
        state.series = replace(series, keys=tuple(others)) if last and others else None
        if last:
            await gate.pursue(draft, Call(series.tool, last.arguments | {series.argument: key}))
