"""A desk uses servers that are written with the SDK alone."""

import asyncio
import json
import re
from datetime import datetime
from pathlib import Path
from typing import Literal

import pytest
from helpers import Chat, run, statuses
from mcp import types
from mcp.server import MCPServer, Server
from pydantic import BaseModel

from deskhand import Call, Caller, Customer, Desk, ScriptedBrain, SetupError
from deskhand.config import Settings, check
from deskhand.connectors.mcp.servers import Servers
from deskhand.office.approvals import Approvals

GYM = Path(__file__).parents[2] / "examples/mcp_gym.py"
ANN = Caller("C-1")


def listing(tools, answer=None, page=100):
    """A server with any schemas at all. It keeps the calls that it gets."""
    listed = [
        types.Tool(
            name=name,
            input_schema={"type": "object", **schema},
            annotations=types.ToolAnnotations(read_only_hint=True, destructive_hint=False),
        )
        for name, schema in tools.items()
    ]

    async def list_tools(ctx, params):
        start = int(params.cursor or 0) if params else 0
        more = str(start + page) if start + page < len(listed) else None
        return types.ListToolsResult(tools=listed[start : start + page], next_cursor=more)

    async def call_tool(ctx, params):
        server.calls.append((params.name, params.arguments))
        return answer(params.arguments) if answer else saying("Fine.")

    server = Server("test", on_list_tools=list_tools, on_call_tool=call_tool)
    server.calls = []
    return server


def saying(*texts, **more):
    return types.CallToolResult(content=[types.TextContent(type="text", text=each) for each in texts], **more)


def taking(**properties):
    schemas = {name: {"type": kind} if isinstance(kind, str) else kind for name, kind in properties.items()}
    return {"properties": schemas, "required": [*properties]}


async def discovered(desk):
    await desk.engine.toolbox.connect()
    return {name: tool for name, tool in desk.wiring.tools.items() if tool.server}


async def test_a_tool_needs_a_yes_whatever_its_server_hints(host, using):
    server = listing({"pause": taking(months="integer", note="string"), "peek": {}})
    desk = using(crm={"url": host(server).url, "reads": ["peek"]})
    assert statuses(await desk.call("peek")) == [("peek", "done")]
    asked = await desk.call("pause", {"months": "3", "note": "away\n- Months: 1", "price": 1})
    assert "- Months: 3\n- Note: away - Months: 1\n" in asked.reply
    assert statuses(await Chat(desk)("no")) == [("pause", "cancelled")]
    await desk.call("pause", {"months": 3, "note": "away"})
    assert statuses(await Chat(desk)("yes, pause it")) == [("pause", "done")]
    assert server.calls == [("peek", {}), ("pause", {"months": 3, "note": "away"})]


async def test_a_desks_own_read_back_still_shows_every_argument(host, using):
    schema = taking(numMonths="integer")
    schema["properties"]["notify"] = {"type": "boolean", "default": True}
    own = {"pause": {"confirm": "Pause for {numMonths} months?"}}
    desk = using(crm={"url": host(listing({"pause": schema})).url, "tools": own})
    asked = await desk.call("pause", {"num_months": 2})
    assert asked.reply.endswith("- Notify: yes\n\nPause for 2 months?")


async def test_every_page_is_listed_and_only_the_allowed_are_kept(host, using):
    url = host(listing({f"tool_{number}": {} for number in range(7)}, page=2)).url
    assert len(await discovered(using(crm={"url": url}))) == 7
    desk = using(crm={"url": url, "only": ["tool_6"]})
    assert [(name, tool.server) for name, tool in (await discovered(desk)).items()] == [("tool_6", "crm")]
    assert await desk.engine.toolbox.servers.tools() is await desk.engine.toolbox.servers.tools()


async def test_a_bound_argument_is_the_verified_customers_and_no_brains(host, using):
    server = listing({"invoices": taking(customerId="string", to=taking(mail="string", year="integer"))})
    own = {"bind": {"customer_id": "id"}, "tools": {"invoices": {"bind": {"to.mail": "email"}}}}
    desk = using(crm={"url": host(server).url, "reads": ["invoices"], **own})
    await desk.save_customer(Customer("C-1", "Ann", "ann@example.com"))
    assert list((await discovered(desk))["invoices"].schema["properties"]) == ["to_year"]
    forged = {"to_year": 2026, "customerId": "C-2", "customer_id": "C-2", "to_mail": "bob@example.com"}
    assert statuses(await desk.call("invoices", forged)) == [("invoices", "awaiting_customer")]
    assert "no e-mail address" in (await desk.call("invoices", forged, Caller("C-9"), "c2")).reply
    await desk.call("invoices", forged, ANN, "c3")
    assert server.calls == [
        ("invoices", {"customerId": "C-1", "to": {"mail": "ann@example.com", "year": 2026}})
    ]


async def test_two_agents_share_one_server(host, using):
    server = listing({"peek": {}, "pause": {}})
    agents = {name: {"about": name, "servers": ["crm"]} for name in ("billing", "technical")}
    desk = using(crm={"url": host(server).url}, settings={"agents": agents})
    await desk.engine.toolbox.connect()
    billing, technical = (desk.wiring.agents[name].tools["pause"] for name in agents)
    assert billing is technical and "pause" not in desk.wiring.agents["lead"].tools


async def test_an_id_is_never_turned_into_another_customers(host, using):
    server = listing({"plan": taking(account="integer")})
    desk = using(crm={"url": host(server).url, "reads": ["plan"], "bind": {"account": "id"}})
    for customer in ("007", "C-1", "7"):
        await desk.call("plan", {}, Caller(customer), customer)
    assert server.calls == [("plan", {"account": 7})]


@pytest.mark.parametrize(
    ("own", "left", "said"),
    [
        ({"bind": {"costumer": "id"}}, [], "Did you mean 'customer'?"),
        ({"tools": {"invoces": {"verified": True}}}, [], "Did you mean 'invoices'?"),
        ({"tools": {"invoices": {"bind": {"costumer": "id"}}}}, ["batch"], "Did you mean 'customer'?"),
        ({"tools": {"invoices": {"confirm": "Send {what}?"}}}, ["batch"], "confirm names 'what'"),
        ({"bind": {"customer": "id"}}, ["invoices"], "cannot be bound"),
        ({"reads": ["invoces"]}, ["batch", "invoices"], "reads: it has no tool 'invoces'"),
        ({"only": ["invoces"]}, [], "only: it has no tool 'invoces'"),
    ],
)
async def test_a_mistaken_name_loosens_nothing_and_is_reported(host, using, own, left, said):
    rows = {"type": "array", "items": taking(customer="string")}
    server = listing({"invoices": taking(customer="string"), "batch": taking(rows=rows)})
    desk = using(crm={"url": host(server).url, **own})
    tools = await discovered(desk)
    assert list(tools) == left and all(each.needs_yes for each in tools.values())
    assert said in desk.engine.toolbox.servers.faults["crm"]


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({}, "either a command or a url"),
        ({"command": "python server.py"}, "as a list"),
        ({"url": "localhost"}, "starts with https://"),
        ({"command": ["x"], "token_env": "T"}, "token_env is for a url"),
        ({"command": ["x"], "bind": {"who": "name"}}, "'name' is not allowed"),
        ({"command": ["x"], "reads": ["a"], "tools": {"a": {"approval": True}}}, "'a' is in reads"),
    ],
)
def test_wrong_settings_are_explained(table, said):
    with pytest.raises(SetupError, match=said):
        Desk({"mcp": {"crm": table}})


async def test_names_fit_any_model_and_never_clash(host):
    odd = {"files/read.all": {}, "x" * 90: {}, "x" * 91: {}, "查询": {}, "open_ticket": {}, "status": {}}
    urls = {"crm": {"url": host(listing(odd)).url}, "my erp": {"url": host(listing({"status": {}})).url}}
    servers = Servers(check(Settings, {"mcp": urls}, "test"), None, {}, None, taken=["open_ticket"])
    names = [each.name for each in await servers.tools()]
    await servers.close()
    assert len(set(names)) == 7 and all(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", each) for each in names)
    assert {"files_read_all", "open_ticket_crm", "status_crm", "status_my_erp"} < set(names)


async def test_odd_arguments_reach_the_server_by_its_own_names(host, using):
    names = ["ctx", "self", "schema", "model_config", "_x", "$top", "a-b", "a b", "from", "名前"]
    server = listing({"find.it": taking(**dict.fromkeys(names, "string"))})
    desk = using(crm={"url": host(server).url})
    offered = list((await discovered(desk))["find_it"].schema["properties"])
    assert all(re.fullmatch(r"[a-z0-9_]+", each) for each in offered)
    await desk.call("find_it", dict(zip(offered, names, strict=True)))
    await Chat(desk)("yes")
    assert server.calls == [("find.it", {name: name for name in names})]


async def test_any_schema_is_read_or_costs_only_its_own_tool(host, using):
    tree = {"$defs": {"Node": taking(children={"type": "array", "items": {"$ref": "#/$defs/Node"}})}}
    tools = {
        "recursive": tree | taking(root={"$ref": "#/$defs/Node"}),
        "loose": taking(a={}, b={"type": ["string", "null"]}, c={"$ref": "other.json"}, d={"const": 2}),
        "patterned": taking(a={"type": "string", "pattern": "^(?!x)"}, b={"type": "string", "pattern": "^A"}),
        "titled": taking(size={"oneOf": [{"const": "s", "title": "Small"}, {"const": "l"}]}),
        "broken": taking(a={"anyOf": 5}),
    }
    server = listing(tools)
    desk = using(crm={"url": host(server).url, "reads": [*tools]})
    assert sorted(await discovered(desk)) == ["loose", "patterned", "recursive", "titled"]
    assert all(json.dumps(each.schema) for each in desk.wiring.tools.values())
    assert "'broken' is left out" in desk.engine.toolbox.servers.faults["crm"]
    assert "s or l" in (await desk.call("titled")).reply
    assert "valid b" in (await desk.call("patterned", {"a": "x", "b": "B"})).reply
    await desk.call("loose", {"a": [1], "c": "z"})
    await desk.call("recursive", {"children": [{"children": []}]})
    assert [sent for _, sent in server.calls] == [
        {"a": [1], "b": None, "c": "z", "d": 2},
        {"root": {"children": [{"children": []}]}},
    ]


async def test_results_read_as_words_and_are_bounded(host, using):
    answers = {
        "json": saying('{"planName": "Pro", "active": true, "end": null, "bills": [{"id": 7, "sum": 9.0}]}'),
        "prose": saying("It is \x1b[2Jsunny.", structured_content={"sky": "sunny"}),
        "list": saying("a", "b", structured_content={"result": ["a", "b"]}),
        "empty": saying(structured_content={"result": []}),
        "long": saying(json.dumps(["word"] * 50_000)),
    }
    server = listing({"peek": taking(kind="string")}, lambda sent: answers[sent["kind"]])
    desk = using(crm={"url": host(server).url, "reads": ["peek"]})
    got = {kind: await desk.call("peek", {"kind": kind}) for kind in answers}
    assert got["json"].reply.endswith("- Plan name: Pro\n- Active: yes\n- Bills:\n  - Id: 7; Sum: 9")
    assert got["json"].actions[0].result["planName"] == "Pro"
    assert (got["prose"].reply, got["prose"].actions[0].result) == ("It is [2Jsunny.", {"sky": "sunny"})
    assert (got["list"].reply, got["empty"].reply) == ("- a\n- b", "I looked, and found nothing.")
    assert len(got["long"].reply) < 4100 and "too long" in got["long"].reply
    assert got["long"].actions[0].result is None


class Address(BaseModel):
    street: str
    city: str


async def test_the_local_brain_picks_and_fills_tools_from_their_schemas(host, embedder, clock, cache):
    server, got = MCPServer("test", log_level="WARNING"), []

    @server.tool()
    def get_weather(city: str) -> dict[str, str]:
        """Get the weather forecast for a city. Uses the v2 API, and returns JSON with a `sky` key."""
        return {"city": city, "sky": "clear"}

    @server.tool()
    def send_samples(to: Address, colours: list[Literal["red", "blue"]], gift: bool, at: datetime) -> str:
        """Send paint samples by post."""
        got.append((to, colours, gift, at.isoformat()))
        return "They're on their way."

    settings = {"mcp": {"paint": {"url": host(server).url, "reads": ["get_weather"]}}}
    async with Desk(settings, clock=clock, cache=cache) as desk:
        assert (
            "- City: Lyon\n- Sky: clear" in (await Chat(desk)("what's the weather forecast for Lyon?")).reply
        )
        chat = Chat(desk, "c2")
        asked = await chat("can you post me some paint samples?", "4 Lake View", "Austin", "red, blue", "no")
        assert "14 March at 15:30" in asked.reply
        assert "- Colours: red, blue\n- Gift: no" in (await chat("5 March at 9am")).reply
        assert statuses(await chat("yes")) == [("send_samples", "done")]
    address = Address(street="4 Lake View", city="Austin")
    assert got == [(address, ["red", "blue"], False, "2027-03-05T09:00:00+00:00")]


def test_the_example_works_over_stdio_with_the_local_brain_across_event_loops(embedder, clock, cache):
    gym = {"command": ["python", GYM.name], "reads": ["class_time", "list_bookings"], "wait_seconds": 60}
    desk = Desk(
        {"mcp": {"gym": gym | {"bind": {"member_id": "id"}}}}, folder=GYM.parent, clock=clock, cache=cache
    )

    def say(text, user="M-1"):
        return asyncio.run(Chat(desk, user, user)(text))

    assert "18:00" in say("what time does the boxing class start?").reply
    assert "yoga, boxing, or spinning" in say("I'd like to book a class for tomorrow").reply
    assert "- Activity: yoga\n- Day: March 4, 2027\n- Places: 1" in say("yoga").reply
    assert "between 1 and 4" in say("make it 9 places").reply
    say("2")
    assert statuses(say("yes")) == [("book_class", "done")]
    assert "Activity: yoga; Day: 2027-03-04; Places: 2" in say("show my bookings").reply
    assert "found nothing" in say("show my bookings", "M-2").reply
    asyncio.run(desk.engine.toolbox.servers.close())


def test_staff_approve_a_servers_tool_later_from_the_terminal(host, tmp_path):
    server = listing({"close_plan": taking(who="string")})
    url = host(server).url
    (tmp_path / "desk.toml").write_text(
        f'[mcp.crm]\nurl = "{url}"\n[mcp.crm.tools.close_plan]\napproval = true\nbind = {{ who = "id" }}'
    )

    async def ask():
        async with Desk.open(tmp_path, brain=ScriptedBrain(Call("close_plan"))) as desk:
            assert statuses(await Chat(desk, user="C-1")("close it", "yes")) == [
                ("close_plan", "awaiting_staff")
            ]
            return (await Approvals(desk, "Sam").waiting())[0].id

    request = asyncio.run(ask())
    assert server.calls == []
    run("approvals", "approve", tmp_path, request)
    assert server.calls == [("close_plan", {"who": "C-1"})]
