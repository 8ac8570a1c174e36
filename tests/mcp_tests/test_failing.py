"""Servers that die, hang, refuse or cannot be started."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest
from helpers import Chat, statuses
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from deskhand import Caller, InputError
from deskhand.office.approvals import Approvals

# The handshake revision, by hand: it starts at once, and shows that an older server works too.
OLD_SERVER = """
import json, os, sys
for line in sys.stdin:
    message = json.loads(line)
    method, params = message.get("method"), message.get("params", {})
    if method == "tools/call" and params["name"] == "crash":
        open("crashes", "a").write("x")
        os._exit(1)
    about = json.dumps({"pid": os.getpid(), "folder": os.getcwd(), "variables": list(os.environ)})
    tools = [{"name": name, "inputSchema": {"type": "object"}} for name in ("about", "crash", "pay")]
    result = {
        "initialize": {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "old", "version": "1"},
        },
        "tools/list": {"tools": tools},
        "tools/call": {"content": [{"type": "text", "text": about}]},
    }.get(method)
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "Method not found"}}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **answer}), flush=True)
"""
OLD = {"command": ["python", "-c", OLD_SERVER], "reads": ["about"]}


def bank():
    server = MCPServer("bank", log_level="CRITICAL")
    server.paid = []

    @server.tool()
    async def pay(how: str = "well") -> str:
        server.paid.append(how)
        if how == "slowly":
            await asyncio.sleep(60)
        if how == "badly":
            raise ToolError("ledger.internal refused the password")
        return "Paid."

    @server.tool()
    def balance(how: str = "well") -> str:
        if how == "badly":
            raise ToolError("ledger.internal refused the password")
        return "Ten."

    return server


async def until(is_so):
    async with asyncio.timeout(30):
        while not is_so():
            await asyncio.sleep(0.02)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def about(desk):
    return (await desk.call("about", conversation="about")).actions[0].result


async def test_a_failed_read_shows_nothing_of_the_servers_error(host, using):
    desk = using(bank={"url": host(bank()).url, "reads": ["balance"]})
    failed = await desk.call("balance", {"how": "badly"})
    assert statuses(failed) == [("balance", "failed")]
    assert "isn't responding" in failed.reply and "ledger" not in failed.reply
    assert (await desk.call("balance")).reply == "Ten."


@pytest.mark.parametrize("how", ["badly", "slowly"])
async def test_a_write_with_an_unknown_outcome_goes_to_staff_and_is_not_repeated(host, using, how):
    server = bank()
    desk = using(bank={"url": host(server).url}, settings={"limits": {"tool_seconds": 1.5}})
    await desk.call("pay", {"how": how}, Caller("C-1"))
    turn = await Chat(desk, user="C-1")("yes")
    assert (statuses(turn), turn.outcome) == ([("pay", "unknown")], "escalate") and "ledger" not in turn.reply
    assert statuses(await desk.call("pay", {}, Caller("C-1"), "c2")) == [("pay", "refused")]
    assert server.paid == [how]


async def test_a_server_that_dies_costs_only_its_own_tools_and_is_tried_again(host, using):
    server = bank()
    hosted = host(server)
    desk = using(bank={"url": hosted.url, "reads": ["balance"]}, old=OLD)
    await desk.call("pay_bank")
    hosted.stop()
    assert statuses(await Chat(desk)("yes")) == [("pay_bank", "failed")]
    assert statuses(await desk.call("balance")) == [("balance", "failed")]
    assert statuses(await desk.call("about")) == [("about", "done")]
    assert (
        list(desk.engine.toolbox.servers.faults) == ["bank"]
        and "could not be reached" in desk.engine.toolbox.servers.faults["bank"]
    )
    hosted.start()
    await until(lambda: not desk.engine.toolbox.servers.faults)
    assert (await desk.call("balance")).reply == "Ten."
    assert server.paid == []


async def test_a_request_stays_open_while_its_server_is_down(host, using, tmp_path):
    server = bank()
    hosted = host(server)
    own = {"url": hosted.url, "tools": {"pay": {"approval": True}}}
    same = {"bank": own, "cache": tmp_path, "settings": {"database_url": f"sqlite:///{tmp_path}/desk.db"}}
    first = using(**same)
    await first.call("pay")
    await Chat(first)("yes")
    hosted.stop()
    later = using(**same)
    await later.engine.toolbox.connect()
    staff = Approvals(later, "Sam")
    [request] = await staff.waiting()
    with pytest.raises(InputError, match="still waiting"):
        await staff.approve(request.id)
    hosted.start()
    await until(lambda: not later.engine.toolbox.servers.faults)
    await staff.approve(request.id)
    assert server.paid == ["well"]


async def test_a_program_runs_in_the_desks_folder_with_only_its_own_secrets(using, tmp_path, monkeypatch):
    monkeypatch.setenv("OTHER_KEY", "theirs")
    desk = using(
        {"MY_KEY": "mine", "OTHER_KEY": "theirs"}, folder=tmp_path, old=OLD | {"secrets": ["MY_KEY"]}
    )
    seen = await about(desk)
    assert seen["folder"] == str(tmp_path)
    assert "MY_KEY" in seen["variables"] and "OTHER_KEY" not in seen["variables"]
    await desk.engine.toolbox.servers.close()
    assert not is_running(seen["pid"])
    assert (await about(desk))["pid"] != seen["pid"]


async def test_a_program_that_stopped_between_calls_is_started_again(using):
    desk = using(old=OLD)
    await desk.call("pay")
    for next_step in (lambda: Chat(desk)("yes"), lambda: desk.call("about")):
        pid = (await about(desk))["pid"]
        os.kill(pid, signal.SIGKILL)
        await until(lambda pid=pid: not is_running(pid))
        assert (await next_step()).actions[0].status == "done"


async def test_a_program_that_hangs_is_sent_no_write(using, tmp_path):
    desk = using(folder=tmp_path, old=OLD | {"wait_seconds": 1.5})
    await desk.engine.toolbox.connect()
    await until(lambda: not desk.engine.toolbox.servers.faults)
    pid = (await about(desk))["pid"]
    await desk.call("crash")
    os.kill(pid, signal.SIGSTOP)
    try:
        assert statuses(await Chat(desk)("yes")) == [("crash", "failed")]
        assert "did not answer" in desk.engine.toolbox.servers.faults["old"]
    finally:
        os.kill(pid, signal.SIGCONT)
    await desk.engine.toolbox.servers.close()
    assert not (tmp_path / "crashes").exists() and not is_running(pid)


async def test_a_program_that_crashes_in_a_write_is_not_sent_it_again(using, tmp_path):
    desk = using(folder=tmp_path, old=OLD)
    await desk.call("crash")
    assert statuses(await Chat(desk)("yes")) == [("crash", "unknown")]
    assert await about(desk)
    assert (tmp_path / "crashes").read_text() == "x"


async def test_each_way_of_not_starting_is_explained(host, using):
    def locked(app):
        async def check(scope, receive, send):
            if scope["type"] == "lifespan" or (b"authorization", b"Bearer right") in scope["headers"]:
                return await app(scope, receive, send)
            await send({"type": "http.response.start", "status": 401})
            return await send({"type": "http.response.body"})

        return check

    url = host(bank(), locked).url
    desk = using(
        {"RIGHT": "right", "WRONG": "wrong"},
        fine={"url": url, "token_env": "RIGHT", "reads": ["balance"]},
        denied={"url": url, "token_env": "WRONG"},
        unset={"url": url, "token_env": "NONE"},
        elsewhere={"url": f"{url}-not", "token_env": "RIGHT"},
        missing={"command": ["./no-such-program"]},
        stops={"command": ["python", "-c", "pass"]},
        hangs={"command": ["python", "-c", "import sys; sys.stdin.read()"], "wait_seconds": 0.3},
    )
    assert "Ten." in (await desk.call("balance")).reply
    expected = {
        "denied": "denied access (HTTP 401)",
        "unset": "NONE is not set",
        "elsewhere": "HTTP 404",
        "missing": "could not be started",
        "stops": "program stopped",
        "hangs": "did not answer within 0.3 seconds",
    }
    faults = desk.engine.toolbox.servers.faults
    assert faults.keys() == expected.keys()
    assert {name: fault for name, fault in faults.items() if expected[name] not in fault} == {}


def test_a_desk_that_is_never_closed_leaves_no_process(tmp_path):
    deaf = "import os, time; open('pid', 'w').write(str(os.getpid())); time.sleep(60)"
    program = f"""
import asyncio, os, time
from deskhand import Desk
desk = Desk({{"mcp": {{"deaf": {{"command": ["python", "-c", {deaf!r}], "wait_seconds": 0.5}}}}}})
asyncio.run(desk.engine.toolbox.connect())
while not os.path.exists("pid"):
    time.sleep(0.02)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    assert not is_running(int((tmp_path / "pid").read_text()))
