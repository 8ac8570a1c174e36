"""How well the hybrid brain knows when it is sure, and what a real model makes of the starter desks."""

import asyncio
import os
from collections import Counter

from benchmarks.desks import OWN_DATA, rows, run, share
from deskhand import Caller, Desk
from deskhand.brains.local.chances import tool_chance
from deskhand.brains.local.sorter import Kind
from deskhand.core.customers import identify
from deskhand.core.state import State
from deskhand.office.rehearsal import play, read_scripts, script_files
from deskhand.office.samples import Samples

TEMPLATES = ("saas", "shop", "restaurant", "faq")


def tool_chances(data, scratch):
    from sklearn.linear_model import LogisticRegression

    run("init", scratch / "shop", "--template", "shop")
    likeness, right = zip(*asyncio.run(_picks(Desk.open(scratch / "shop"))), strict=True)
    fit = LogisticRegression(C=1000).fit([[each] for each in likeness], right)
    slope = fit.coef_[0][0]
    yield f"{len(right)} picks fit a slope of {slope:.1f}, and even odds at {-fit.intercept_[0] / slope:.2f}"
    for low, high in ((0, 0.5), (0.5, 0.75), (0.75, 0.9), (0.9, 1)):
        band = [was for like, was in zip(likeness, right, strict=True) if low <= tool_chance(like) < high]
        yield f"given a chance of {low} to {high}: right {share(band) if band else 'n/a'}"


async def _picks(desk):
    sorter, wiring = await desk.engine.sorter(), desk.wiring
    with wiring.database.reading() as db:
        ctx = wiring.context("", identify(db, wiring.customers, Caller("C-1002")), State())
    tools = {**wiring.agents["lead"].tools, **wiring.agents["billing"].tools}
    found = [
        (sorter.find(row["text"], tools, ctx), row["tool"])
        for row in rows(OWN_DATA / "tool_requests_dev.jsonl")
    ]
    return [
        (each.pick.likeness, each.pick.tool.name == tool) for each, tool in found if each.kind is Kind.TOOL
    ]


def real_model(data, scratch):
    """Needs DESKHAND_MODEL and DESKHAND_MODEL_URL. BRAINS narrows the brains, and SHOW prints each turn."""
    if not os.environ.get("DESKHAND_MODEL"):
        yield "skipped, since DESKHAND_MODEL is not set"
        return
    for template in TEMPLATES:
        run("init", scratch / template, "--template", template)
        with (scratch / template / "desk.toml").open("a") as settings:
            settings.write(
                '\n[llm]\ntool_calls = "json"\nturn_seconds = 600\ntemperature = 0\nmax_tokens = 300\n'
            )
    for brain in os.environ.get("BRAINS", "local hybrid llm").split():
        os.environ["DESKHAND_BRAIN"] = brain
        # A small model on a CPU is too slow for the restaurant's long orders.
        chosen = [each for each in TEMPLATES if (brain, each) != ("llm", "restaurant")]
        played = [each for template in chosen for each in asyncio.run(_play_all(scratch / template, brain))]
        for kind in dict(played):
            yield f"{brain}, {kind}: {share(not each.differences for name, each in played if name == kind)}"
        turns = [turn for _, each in played for turn in each.turns]
        answered = ", ".join(
            f"{count} {name}" for name, count in Counter(t.brain or "code" for t in turns).items()
        )
        yield f"{brain}: {sum(turn.model_calls for turn in turns)} model calls; turns: {answered}"


async def _play_all(folder, brain):
    files = [*script_files(folder / "tests"), *sorted((OWN_DATA / "scenarios").glob(f"{folder.name}*.yaml"))]
    played, samples = [], Samples.read(folder / "samples.yaml")
    async with Desk.open(folder) as desk:
        # Those are for comparing hybrid with local, and each call to a small model on a CPU takes a while.
        for file in (each for each in files if brain != "llm" or "reworded" not in each.name):
            for script in read_scripts(file):
                performance = await play(desk, script, samples)
                played.append(("reworded" if "reworded" in file.name else "scenarios", performance))
                if os.environ.get("SHOW"):
                    _show(performance)
    return played


def _show(performance):
    print("##", performance.script.name, performance.differences or "")
    for exchange, turn in zip(performance.script.turns, performance.turns, strict=False):
        print(f"> {exchange.say}\n  {turn.reply!r}\n  {turn.decisions}", flush=True)
