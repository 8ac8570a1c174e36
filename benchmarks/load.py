"""One server under load, through HTTP."""

import asyncio
import itertools
import os
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median, quantiles

from benchmarks import baseline, mock_model
from benchmarks.crowd import Customer, serving
from benchmarks.desks import run
from benchmarks.peers.races import look_ups
from benchmarks.peers.shop import tracked
from benchmarks.speed import bank_messages, model_files

_STREAMS = 1000
_TURNS_A_SECOND = int(os.environ.get("LOAD_RATE", 25))
_SECONDS = int(os.environ.get("LOAD_SECONDS", 300))
_MODEL_SECONDS, _CALLS_A_TURN = 1.0, 2
_TOOLS = """
from benchmarks.peers.own import declared_tools

globals().update({each.name: each for each in declared_tools()})
"""
_AT_ONCE, _ROUNDS = 8, 3


def streams(data, scratch):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with mock_model.running(_MODEL_SECONDS) as model, serving(_desk(scratch, model)) as server:
        times, memory, cpu, heard = asyncio.run(_steady_load(server))
        calls = model.calls()
    answered = [each / (_MODEL_SECONDS * _CALLS_A_TURN) for each in times if each]
    slow, fifth = quantiles(answered, n=20)[-1], len(memory) // 5
    errors = len(times) - len(answered)
    yield f"{len(answered)} turns and {errors} errors; {calls} model calls; {heard} messages streamed"
    yield f"median {median(answered):.3f}×, 95th percentile {slow:.3f}× the model's own time"
    yield f"{cpu / len(answered) * 1000:.1f} ms of the server's CPU a turn"
    yield f"MB after each fifth: {', '.join(f'{each:.0f}' for each in memory[fifth - 1 :: fifth])}"


def _desk(folder, model):
    """The one that races the peers, with its guards on."""
    settings = f'skills = []\nmodel = "openai-chat:{mock_model.NAME}"\nmodel_url = "{model.url}"\n'
    (folder / "desk.toml").write_text(settings)
    (folder / "tools.py").write_text(_TOOLS)
    return folder


async def _steady_load(server):
    customers = [await Customer(server).begin() for _ in range(_STREAMS)]
    questions = itertools.cycle(look_ups())
    async with asyncio.TaskGroup() as group:
        following = [group.create_task(each.follow()) for each in customers]
        await asyncio.sleep(5)
        await _timed(await Customer(server).begin(), *next(questions), 0)
        start, cpu, turns, memory = time.monotonic(), server.cpu_seconds(), [], []
        for number in range(_SECONDS * _TURNS_A_SECOND):
            # A turn is timed from when it was due, so a server that falls behind cannot hide it.
            await asyncio.sleep((due := start + number / _TURNS_A_SECOND) - time.monotonic())
            turns.append(group.create_task(_timed(customers[number % _STREAMS], *next(questions), due)))
            if number % _TURNS_A_SECOND == 0:
                memory.append(server.megabytes())
        times = await asyncio.gather(*turns)
        cpu = server.cpu_seconds() - cpu
        await asyncio.sleep(2)
        for each in following:
            each.cancel()
    return times, memory, cpu, sum(each.heard for each in customers)


async def _timed(customer, question, order, due):
    """None for a turn that was refused, or that did not give the answer."""
    with suppress(ConnectionError):
        if tracked(order) in (await customer.say(question.format(order)))["reply"]:
            return time.monotonic() - due
    return None


def saturated(data, scratch):
    embed, messages = baseline.embedder(*model_files()), bank_messages(data)
    run("init", desk := scratch / "saas")
    run("chat", desk, lines=["Hello"])
    with serving(desk) as server, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as cores:
        rounds = [
            (asyncio.run(_flood(server, messages)), _embeddings(cores, embed, messages))
            for _ in range(_ROUNDS)
        ]
    turns, embeddings = map(median, zip(*rounds, strict=True))
    yield f"{turns:.0f} turns a second; {turns / embeddings:.2f}× the {embeddings:.0f} embeddings"
    if "DESKHAND_DATABASE_URL" not in os.environ:
        yield f"{(desk / 'desk.db').stat().st_size / 1000 / _ROUNDS / len(messages):.1f} kB stored a turn"


async def _flood(server, messages):
    """Turns a second. Each message has a conversation of its own, which is open beforehand."""
    waiting = iter([(await Customer(server).begin(), text) for text in messages])

    async def keep_asking():
        for customer, text in waiting:
            await customer.say(text)

    started = time.perf_counter()
    await asyncio.gather(*(keep_asking() for _ in range(_AT_ONCE)))
    return len(messages) / (time.perf_counter() - started)


def _embeddings(cores, embed, messages):
    started = time.perf_counter()
    return len(list(cores.map(embed, messages))) / (time.perf_counter() - started)
