"""Two `deskhand serve` processes on one PostgreSQL, customers who keep writing, and faults for all."""

import itertools
import random
import re
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx2
from standins.server import DROP, After, Answer

_CUSTOMERS_AT_ONCE = 12
_KILLS_TO_A_RESTART = 10
_PATIENCE_SECONDS = 600
_FAULTS = (Answer(503), Answer(429, headers={"Retry-After": "1"}), DROP, After(DROP), After(Answer(500)))


def make_flaky(stand_in, pattern, chance):
    """One request in five goes wrong, and some of those only after the work is done."""
    faults = (chance.choice(_FAULTS) if chance.random() < 0.2 else None for _ in range(20_000))
    stand_in.script(pattern, *faults)


def wait_until(is_so):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not is_so():
        assert time.monotonic() < deadline, f"Still not so: {is_so.__name__}"
        time.sleep(0.5)


class Server:
    def __init__(self, folder):
        self._folder, self.log, self.origin = folder, folder.with_suffix(".log"), None

    def start(self):
        command = [sys.executable, "-m", "deskhand", "serve", self._folder, "--port", "0"]
        with self.log.open("a") as log:
            self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        notice = re.search(r"http://\S+", self._process.stdout.readline())
        assert notice, self.log.read_text()
        self.origin = notice[0]

    def kill(self):
        self.origin = None
        self._process.kill()
        self._process.communicate()


class Mayhem:
    def __init__(self, servers, postgres, http):
        self.servers, self._postgres, self._http = servers, postgres, http
        self.acknowledged, self.restarts, self.statuses = [], 0, set()

    def strike(self, kills, visit, chance):
        """Kills at random while customers do `visit(number, chance)`. They are then left to finish."""
        numbers, over = itertools.count(), threading.Event()

        def customers():
            while not over.is_set():
                visit(number := next(numbers), random.Random(number))

        with ThreadPoolExecutor(_CUSTOMERS_AT_ONCE) as pool:
            crowd = [pool.submit(customers) for _ in range(_CUSTOMERS_AT_ONCE)]
            try:
                for done in range(kills):
                    self._strike_once(chance, with_database=done % _KILLS_TO_A_RESTART == 1)
            finally:
                over.set()
        for each in crowd:
            each.result()

    def _strike_once(self, chance, with_database):
        time.sleep(chance.uniform(0.2, 2))
        if with_database:
            self._postgres.stop()
            self._postgres.start()
            self.restarts += 1
            time.sleep(chance.uniform(0.2, 2))
        (victim := chance.choice(self.servers)).kill()
        victim.start()

    def post(self, path, chance, *, insists=True, **request):
        """As a widget behind a load balancer does. Gives None if it failed and the customer left."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            if origin := chance.choice(self.servers).origin:
                with suppress(httpx2.TransportError):
                    answer = self._http.post(f"{origin}/api/v1/conversations{path}", **request)
                    self.statuses.add(answer.status_code)
                    if answer.is_success:
                        return answer.json()
                if not insists:
                    return None
            time.sleep(0.2)
        raise AssertionError(f"No server would answer {path}.")


class Customer:
    def __init__(self, mayhem, chance, **opening):
        self._mayhem, self._chance, self._keys = mayhem, chance, itertools.count()
        opened = mayhem.post("", chance, json=opening)
        self.id, self._token = opened["id"], opened["token"]
        self._insists, self._has_left = chance.random() < 0.7, False

    def say(self, text):
        if self._has_left:
            return
        time.sleep(self._chance.uniform(0, 2))
        key = str(next(self._keys))
        headers = {"Authorization": f"Bearer {self._token}", "Idempotency-Key": key}
        answer = self._mayhem.post(
            f"/{self.id}/messages", self._chance, insists=self._insists, json={"text": text}, headers=headers
        )
        self._has_left = answer is None
        if answer:
            self._mayhem.acknowledged.append((self.id, key, text, answer["reply"]))

    def say_twice_at_once(self, text):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.say, [text, text]))


@contextmanager
def two_servers(folder, postgres):
    servers = [Server(shutil.copytree(folder, folder.with_name(name))) for name in ("one", "other")]
    with httpx2.Client(timeout=120, trust_env=False) as http:
        try:
            for each in servers:
                each.start()
            yield Mayhem(servers, postgres, http)
        finally:
            for each in servers:
                if each.origin:
                    each.kill()
