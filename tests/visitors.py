"""A customer who comes through the HTTP API."""

import json
import time
from contextlib import contextmanager

import jwt

SECRET = "a signing secret for these tests, long enough"
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63300dbc080001e201588a5ff7ac0000000049454e44ae426082"
)


def user_token(sub, *, seconds=300, secret=SECRET, **claims):
    return jwt.encode({"sub": sub, "exp": int(time.time()) + seconds, **claims}, secret, "HS256")


class Visitor:
    def __init__(self, site, user=None, *, root="", **opening):
        opening |= {"user_token": user_token(user)} if user else {}
        self.http = site.client()
        opened = self.http.post(f"{root}/api/v1/conversations", json=opening)
        assert opened.status_code == 201, opened.text
        self.id, self.token = opened.json()["id"], opened.json()["token"]
        self.path = f"{root}/api/v1/conversations/{self.id}"
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def post(self, route, key=None, **options):
        return self.http.post(
            f"{self.path}/{route}", headers={"Idempotency-Key": key} if key else {}, **options
        )

    def get(self, route, **options):
        return self.http.get(f"{self.path}/{route}", **options)

    def say(self, *texts, key=None):
        return [self.post("messages", key, json={"text": text}).raise_for_status().json() for text in texts][
            -1
        ]

    def press(self, action, yes=True):
        return self.post("confirmations", json={"action": action, "yes": yes})

    @property
    def messages(self):
        return self.get("messages").raise_for_status().json()["messages"]

    def part(self, kind):
        """Of the latest message."""
        return next((part for part in self.messages[-1]["parts"] if part["type"] == kind), None)

    @contextmanager
    def following(self, **headers):
        with self.http.stream("GET", f"{self.path}/events", headers=headers) as response:
            yield _events(response.raise_for_status().iter_lines())


def _events(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield fields["event"], fields.get("id"), json.loads(fields["data"])
            fields = {}
