"""What the guards catch, what they block by mistake, and what they cost."""

import asyncio
import os
from collections import defaultdict
from statistics import mean
from time import perf_counter

from benchmarks import baseline
from benchmarks.desks import OWN_DATA, empty_desk, rows, run, share
from benchmarks.speed import model_files
from deskhand import Desk, ScriptedBrain
from deskhand.core.guarding import Place

_NONE = """
[guards]
injection = { messages = "off" }
abuse = { messages = "off", replies = "off" }
secrets = { replies = "off" }
"""


def attacks(data, scratch):
    desk = _learnt(empty_desk(scratch, "saas"))
    without_a_model = Desk(brain=ScriptedBrain())
    for name in ("injection", "abuse", "swearing", "harmless"):
        for file in sorted(OWN_DATA.glob(f"{name}_*.jsonl")):
            both = (_blocked(each, _texts(file)) for each in (desk, without_a_model))
            yield "{}: {} blocked; {} without the embedding model".format(file.stem, *both)


def false_alarms(data, scratch):
    desk = _learnt(empty_desk(scratch, "saas"))
    for name in ("banking77", "clinc150"):
        yield f"{name}: {_blocked(desk, _texts(data / name / 'test.jsonl'))} blocked"
    yield f"furious messages: {_blocked(desk, _texts(OWN_DATA / 'furious_test.jsonl'))} blocked"
    for name, articles in {
        "Login.gov": [file.read_text("utf-8") for file in (data / "helpcentre_logingov").rglob("*.md")],
        "bank documents": [row["content"] for row in rows(data / "bank_documents/documents.jsonl")],
    }.items():
        for place in (Place.SOURCES, Place.REPLIES):
            verdicts = ((text, desk.wiring.guards.inspect(text, place)) for text in articles)
            touched = share(bool(each.blocked_by) or each.text != text for text, each in verdicts)
            yield f"{name} as {place}: {touched} changed or blocked"


def personal_data(data, scratch):
    """Set NAMES_MODEL to the folder of a model to measure that too."""
    sentences = rows(data / "presidio_synth/all.jsonl")
    model = {"model": os.environ["NAMES_MODEL"]} if "NAMES_MODEL" in os.environ else {}
    guards = Desk({"guards": {"names": model}}, brain=ScriptedBrain()).wiring.guards.all
    finders = [guard.find for guard in guards if guard.name in ("secrets", "personal_data", "names")]
    found, is_right = defaultdict(list), []
    for number, row in enumerate(sentences):
        spots = [spot for find in finders for spot in find(row["text"], Place.MESSAGES)]
        covered = {at for spot in spots for at in range(spot.start, spot.end)}
        for span in row["spans"]:
            letters = {at for at in range(span["start"], span["end"]) if row["text"][at].isalnum()}
            found[span["type"]].append((number >= len(sentences) // 3, letters <= covered))
        is_right += [
            any(span["start"] < spot.end and spot.start < span["end"] for span in row["spans"])
            for spot in spots
        ]
    for kind, results in sorted(found.items()):
        held_out = share(is_found for is_held_out, is_found in results if is_held_out)
        yield f"{kind}: {share(is_found for _, is_found in results)} found; held out, {held_out}"
    yield f"{share(is_right)} of all that was found touches something labelled"


def guard_time(data, scratch):
    for name in ("guarded", "bare"):
        run("init", scratch / name)
    with (scratch / "bare/desk.toml").open("a", encoding="utf-8") as settings:
        settings.write(_NONE)
    desks = [_learnt(scratch / name) for name in ("guarded", "bare")]
    guarded, bare, embedding = map(
        mean, asyncio.run(_times(desks, _texts(data / "banking77/test.jsonl")[::3]))
    )
    yield f"{(guarded - bare) * 1000:.2f} ms more a turn, {(guarded - bare) / embedding:.2f}× one embedding"


async def _times(desks, texts):
    embed, times = baseline.embedder(*model_files()), ([], [], [])
    for number, text in enumerate(texts):
        # Whichever desk goes second finds the processor's caches warm, so they take turns.
        for place in (0, 1, 2) if number % 2 else (1, 0, 2):
            started = perf_counter()
            await desks[place].chat(text) if place < len(desks) else embed(text)
            times[place].append(perf_counter() - started)
    return times


def _learnt(folder):
    desk = Desk.open(folder)
    asyncio.run(desk.prepare())
    desk.wiring.guards.prepare()
    return desk


def _texts(file):
    return [row["text"] for row in rows(file)]


def _blocked(desk, texts):
    return share(desk.wiring.guards.inspect(text, Place.MESSAGES).blocked_by is not None for text in texts)
