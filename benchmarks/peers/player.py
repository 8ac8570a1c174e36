"""One contender's process. For each message on its input it takes a turn, and reports what that cost."""

import asyncio
import json
import sys
import time
from pathlib import Path

from benchmarks.peers import shop
from benchmarks.peers.frameworks import PEERS
from benchmarks.peers.own import DESKS


async def _play(name, url, folder):
    reports, sys.stdout = sys.stdout, sys.stderr
    async with (PEERS | DESKS)[name](url, Path(folder)) as chat:
        print("ready", file=reports, flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            shop.called.clear()
            cpu, started = time.process_time(), time.perf_counter()
            reply = await chat(*json.loads(line))
            cpu, seconds = time.process_time() - cpu, time.perf_counter() - started
            print(json.dumps([reply, shop.called, cpu, seconds]), file=reports, flush=True)


if __name__ == "__main__":
    asyncio.run(_play(*sys.argv[1:]))
