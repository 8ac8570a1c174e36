"""One server under load, through HTTP."""

import asyncio
import itertools
import os
import re
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import jwt

from benchmarks import baseline, mock_model
from benchmarks.crowd import Customer, serving
from benchmarks.desks import run
from benchmarks.peers.races import look_ups
from benchmarks.speed import bank_messages, model_files

_STREAMS = 1000
_TURNS_A_SECOND = int(os.environ.get("LOAD_RATE", 25))
_SECONDS = int(os.environ.get("LOAD_SECONDS", 300))
_MODEL_SECONDS, _CALLS_A_TURN = 1.0, 2
_SECRET = "signs the customer of this benchmark in"
_AT_ONCE, _TURNS_A_CONVERSATION, _ROUNDS = 8, 4, 3


def streams(data, scratch):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    run("init", desk := scratch / "shop", "--template", "shop")
    # The mock model cannot pass a customer from one specialist to another.
    settings = desk / "desk.toml"
    settings.write_text(re.sub(r"(?ms)^\[agents\..*?(?=^\[)", "", settings.read_text()))
    with mock_model.running(_MODEL_SECONDS) as model:
        (desk / ".env").write_text(
            f"DESKHAND_MODEL=openai-chat:{mock_model.NAME}\nDESKHAND_MODEL_URL={model.url}\n"
            f"DESKHAND_SIGNING_SECRET={_SECRET}\n"
        )
        run("chat", desk, lines=["Hello"])
        with serving(desk) as server:
            before = model.calls()
            times, memory, cpu, heard = asyncio.run(_steady_load(server))
        calls = model.calls() - before
    own, minute = _MODEL_SECONDS * _CALLS_A_TURN, len(memory) // 5
    yield f"{len(times)} turns, {calls} model calls and {heard} streamed messages, with no error"
    slow = quantiles(times, n=20)[-1]
    yield f"median {median(times) / own:.3f}×, 95th percentile {slow / own:.3f}× the model's own time"
    yield f"{cpu / len(times) * 1000:.1f} ms of the server's CPU a turn"
    yield f"MB after each fifth: {', '.join(f'{each:.0f}' for each in memory[minute - 1 :: minute])}"


async def _steady_load(server):
    token = jwt.encode({"sub": "C-1001", "exp": int(time.time()) + 600}, _SECRET, "HS256")
    customers = [await Customer(server).begin(user_token=token) for _ in range(_STREAMS)]
    questions = itertools.cycle(question.format("ORD-5001") for question, _ in look_ups())
    async with asyncio.TaskGroup() as group:
        following = [group.create_task(each.follow()) for each in customers]
        await asyncio.sleep(5)
        start, cpu, turns, memory = time.monotonic(), server.cpu_seconds(), [], []
        for number in range(_SECONDS * _TURNS_A_SECOND):
            # A turn is timed from when it was due, so a server that falls behind cannot hide it.
            await asyncio.sleep((due := start + number / _TURNS_A_SECOND) - time.monotonic())
            turns.append(group.create_task(_timed(customers[number % _STREAMS], next(questions), due)))
            if number % _TURNS_A_SECOND == 0:
                memory.append(server.megabytes())
        times = await asyncio.gather(*turns)
        cpu = server.cpu_seconds() - cpu
        await asyncio.sleep(2)
        for each in following:
            each.cancel()
    return times, memory, cpu, sum(each.heard for each in customers)


async def _timed(customer, question, due):
    answer = await customer.say(question)
    if "TRK-88421" not in answer["reply"]:
        raise SystemExit(f"'{question}' was not answered: {answer}")
    return time.monotonic() - due


def saturated(data, scratch):
    embed, messages = baseline.embedder(*model_files()), bank_messages(data)
    run("init", desk := scratch / "saas")
    run("chat", desk, lines=["Hello"])
    with serving(desk) as server, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as cores:
        rounds = [
            (
                _rate(messages, lambda: asyncio.run(_flood(server, iter(messages)))),
                _rate(messages, lambda: list(cores.map(embed, messages))),
            )
            for _ in range(_ROUNDS)
        ]
    turns, embeddings = map(median, zip(*rounds, strict=True))
    yield f"{turns:.0f} turns a second; {turns / embeddings:.2f}× the {embeddings:.0f} embeddings"


async def _flood(server, messages):
    async def keep_asking():
        while some := list(itertools.islice(messages, _TURNS_A_CONVERSATION)):
            customer = await Customer(server).begin()
            for text in some:
                await customer.say(text)

    await asyncio.gather(*(keep_asking() for _ in range(_AT_ONCE)))


def _rate(messages, work):
    started = time.perf_counter()
    work()
    return len(messages) / (time.perf_counter() - started)
