"""What an operator sees of a server, and what it does when there is too much work."""

import asyncio
import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families
from sites import Site
from standins.databases import postgres_running
from standins.receiver import Receiver
from visitors import Visitor

from deskhand import Call, Desk, Reply, ScriptedBrain, tool
from deskhand.cli.logs import JsonFormatter

PERSONAL = "Ann Lee of 12 Elm Street"


@tool
def find_parcel(name: str) -> str:
    """Find a parcel."""
    raise ValueError(f"No parcel for {name}")


async def fail_a_look_up(settings):
    brain = ScriptedBrain(Call("find_parcel", {"name": PERSONAL}))
    async with Desk({"monitoring": settings}, tools=[find_parcel], brain=brain) as desk:
        await desk.chat(f"I am {PERSONAL}")


def figures(answer):
    families = text_string_to_metric_families(answer.raise_for_status().text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_metrics_count_turns_tools_requests_and_the_queue(site):
    shop = site("shop")
    visitor = Visitor(shop, "C-1002")
    visitor.say("Where is order ORD-5003?", "I want to talk to a person")
    answer = shop.client().get("/metrics")
    found = figures(answer)
    assert found["deskhand_turn_seconds_count", "local", "answer"] == 1
    assert found["deskhand_tool_calls_total", "done", "order_status"] == 1
    assert found["deskhand_request_seconds_count", "send_message", "200"] == 2
    assert found["deskhand_queued_conversations",] == 1
    assert visitor.id not in answer.text


def test_metrics_can_demand_a_token(site, monkeypatch):
    monkeypatch.setenv("DESKHAND_METRICS_TOKEN", "scraper")
    client = site("faq").client()
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer scraper"}).status_code == 200


@pytest.mark.own_database
def test_without_its_database_a_server_is_alive_but_not_ready_and_then_recovers(tmp_path, monkeypatch):
    (tmp_path / "desk.toml").touch()
    with postgres_running() as postgres:
        monkeypatch.setenv("DESKHAND_DATABASE_URL", postgres.blank())
        with Site(tmp_path, brain=ScriptedBrain(Reply("Hello."))) as served:
            client, visitor = served.client(), Visitor(served)
            postgres.stop()
            down = [client.get(path).status_code for path in ("/healthz", "/readyz", "/metrics")]
            refused = visitor.post("messages", json={"text": "Hi"})
            assert "deskhand_ready 0.0" in client.get("/metrics").text
            postgres.start()
            assert "deskhand_ready 1.0" in client.get("/metrics").text
            assert (down, refused.status_code) == ([200, 503, 200], 503)
            assert client.get("/readyz").status_code == 200
            assert visitor.say("Hi")["reply"].endswith("Hello.")


def test_past_its_limit_a_server_refuses_at_once_and_loses_nothing(site):
    thinking, may_answer = threading.Event(), threading.Event()

    class Slow:
        async def propose(self, view):
            thinking.set()
            await asyncio.to_thread(may_answer.wait, 60)
            return Reply("Done.")

    busy = site("faq", more="[web]\nrequests_at_once = 1", brain=Slow())
    first, second = Visitor(busy), Visitor(busy)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(first.say, "One")
        thinking.wait(60)
        refused = second.post("messages", json={"text": "Two"})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
        assert second.messages == []
        may_answer.set()
    assert waiting.result()["reply"] == second.say("Two")["reply"]


async def test_logs_say_what_failed_and_where_but_not_for_whom(caplog):
    caplog.set_level(logging.INFO, "deskhand")
    await fail_a_look_up({})
    fault, turn = entries = [json.loads(JsonFormatter().format(record)) for record in caplog.records]
    assert (fault["error"], fault["at"][-1].rpartition(":")[0]) == ("ValueError", __file__)
    assert turn["tools"] == "find_parcel:failed"
    assert "Elm" not in str(entries)


async def test_traces_nest_a_tool_in_its_turn_and_hold_no_text():
    with Receiver() as collector:
        await fail_a_look_up({"traces_url": f"{collector.url}/v1/traces"})
    (sent,) = collector.taken
    (resource,) = ExportTraceServiceRequest.FromString(sent.body).resource_spans
    spans = {span.name: span for scope in resource.scope_spans for span in scope.spans}
    assert spans["tool find_parcel"].parent_span_id == spans["turn"].span_id
    assert b"Elm" not in sent.body
