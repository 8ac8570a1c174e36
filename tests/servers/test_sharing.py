"""Two servers on PostgreSQL, each with a folder of its own."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from helpers import run, source
from sites import Site
from visitors import Visitor

from deskhand.office.articles import Articles
from deskhand.office.inbox import Inbox

ARTICLE = "# Parking\n\nVisitors can park free of charge in the yard behind our office."


@pytest.fixture
def serve(embedder, learnt_folder, tmp_path, postgres_url, clock):
    with ExitStack() as running:

        def start(name, settings="", *, prepare=lambda folder: None, **environment):
            folder = shutil.copytree(learnt_folder("faq"), tmp_path / name)
            environment["DESKHAND_DATABASE_URL"] = postgres_url
            (folder / ".env").write_text("".join(f"{key}={value}\n" for key, value in environment.items()))
            with (folder / "desk.toml").open("a") as file:
                file.write(f"\n{settings}")
            prepare(folder)
            return running.enter_context(Site(folder, clock=clock))

        yield start


def eventually(check):
    for _ in range(600):
        if check():
            return True
        time.sleep(0.05)
    return False


def moved(visitor, site):
    """The same visitor, whom the load balancer now sends elsewhere."""
    visitor.http = site.client(headers=visitor.http.headers)
    return visitor


@pytest.mark.parametrize("with_redis", [False, True])
def test_a_reply_reaches_a_stream_on_another_server(serve, request, with_redis):
    more = {"DESKHAND_REDIS_URL": request.getfixturevalue("redis_url")} if with_redis else {}
    one, other = serve("one", **more), serve("other", **more)
    with (visitor := Visitor(one)).following() as events:
        messages = (data["text"] for name, _, data in events if name == "message")
        reply = moved(visitor, other).say("Hello")["reply"]
        assert [next(messages), next(messages)] == ["Hello", reply]
        other.run(Inbox(other.desk, "Sam").reply(visitor.id, "Sam here."))
        assert "Sam here." in messages


def test_a_token_ends_with_a_conversation_that_has_expired(serve, redis_url, clock):
    site = serve("one", DESKHAND_REDIS_URL=redis_url)
    talking, gone = Visitor(site), Visitor(site)
    talking.say("Hello")
    clock.advance(hours=25)
    assert (talking.get("messages").status_code, gone.get("messages").status_code) == (200, 401)


def test_a_rate_limit_counts_both_servers(serve, clock):
    one, other = (serve(name, "[web]\nconversation_requests = 3") for name in ("one", "other"))
    visitor = Visitor(one)

    def send(site):
        return moved(visitor, site).post("messages", json={"text": "Hello"})

    assert [send(site).status_code for site in (one, other, one)] == [200] * 3
    clock.advance(seconds=20)
    assert ((refused := send(other)).status_code, refused.headers["Retry-After"]) == (429, "40")
    clock.advance(seconds=40)
    assert send(other).status_code == 200


def test_a_lockout_counts_both_servers(serve):
    sites = serve("one"), serve("other")
    sites[0].hire()

    def guess(number):
        return sites[number % 2].client().post("/staff/sign-in", data={"name": "Sam", "password": "wrong"})

    tries = next(number for number in range(50) if guess(number).status_code == 429)
    assert guess(tries + 1).status_code == 429
    assert tries <= 10


def test_articles_stay_in_step(serve):
    one, other = serve("one"), serve("other")
    asked = iter(range(10_000))

    def found(site):
        return source(site.chat("Where can visitors park?", conversation=str(next(asked)))) == "parking.md"

    assert not found(other)
    one.run(Articles(one.desk, "Sam").save("parking.md", ARTICLE))
    assert eventually(lambda: found(other))
    assert found(late := serve("late"))
    other.run(Articles(other.desk, "Sam").delete("parking.md"))
    assert eventually(lambda: not (found(one) or found(late)))


def test_a_deployment_that_brings_its_own_version_of_a_file_keeps_it(serve):
    one = serve("one")
    one.run(Articles(one.desk, "Sam").save("parking.md", ARTICLE))
    newer = serve(
        "newer", prepare=lambda folder: (folder / "knowledge/parking.md").write_text("# No parking")
    )
    assert (newer.folder / "knowledge/parking.md").read_text() == "# No parking"
    one.run(Articles(one.desk, "Sam").save("parking.md", ARTICLE + " Bikes too."))
    assert eventually(lambda: "Bikes" in (newer.folder / "knowledge/parking.md").read_text())


def test_servers_that_start_together_migrate_once(postgres, tmp_path):
    (tmp_path / "desk.toml").write_text(f'database_url = "{postgres.blank()}"')
    with ThreadPoolExecutor() as pool:
        assert len(list(pool.map(lambda _: run("export", tmp_path, "tickets"), range(3)))) == 3
