"""A model server on loopback. It speaks all three wire formats, and rejects what the real ones reject."""

import itertools
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WIRES = ("anthropic", "openai", "openai-chat")
NAMES = {"anthropic": "claude-sonnet-4-6", "openai": "gpt-6.1-terra", "openai-chat": "house-model"}


@dataclass
class Use:
    """A call of a tool. Arguments given as text go out as they are, valid or not."""

    tool: str
    arguments: dict | str = field(default_factory=dict)
    ending: str = "normal"
    then: "Use | None" = None


@dataclass
class Say:
    text: str
    ending: str = "normal"


@dataclass
class Fail:
    status: int
    body: str | None = None


class Stall:
    pass


@dataclass
class Request:
    """What was asked, the same for each format."""

    body: dict
    key: str
    system: str
    tools: dict
    messages: list
    """Each is (role, text), where the role is "user", "assistant" or "tool"."""

    speaks_json: bool

    @property
    def text(self):
        return next(text for role, text in reversed(self.messages) if role == "user")

    @property
    def result(self):
        role, text = self.messages[-1]
        is_answer = self.speaks_json and len(self.messages) > 1 and '"reply"' not in self.messages[-2][1]
        return text if role == "tool" or is_answer else None

    @property
    def passages(self):
        return re.findall(r"(?ms)^\[(\d)\] [^\n]*\n(.*?)(?=\n\n\[\d\] |\Z)", self.system)


class Rejected(Exception):
    pass


def require(condition, why):
    if not condition:
        raise Rejected(why)


class Provider:
    """`model` is a function of a Request. Moves put in `script` come first."""

    def __init__(self):
        self.reset()
        self._ids, self._thoughts, self._closing = itertools.count(1), {}, threading.Event()
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                key = self.headers["x-api-key"] or self.headers["Authorization"].removeprefix("Bearer ")
                status, answer = provider._answer(self.path.partition("?")[0], body, key)
                if status:
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.send_header("Retry-After", "600")
                    self.end_headers()
                    self.wfile.write(answer.encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def reset(self):
        self.model, self.script, self.requests, self.rejected = None, [], [], []

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path, body, key):
        formats = {
            "/v1/messages": (self._read_anthropic, self._write_anthropic),
            "/v1/responses": (self._read_responses, self._write_responses),
            "/v1/chat/completions": (self._read_chat, self._write_chat),
        }
        if path not in formats:
            return 404, _error("not_found_error", "No such route.")
        read, write = formats[path]
        try:
            request = Request(body, key, *read(body))
            require(all(re.fullmatch(r"[\w-]{1,64}", name, re.A) for name in request.tools), "bad tool name")
            require(not body.get("stream"), "this server does not stream")
        except Rejected as why:
            self.rejected.append(str(why))
            return 400, _error("invalid_request_error", str(why))
        self.requests.append(request)
        move = self.script.pop(0) if self.script else self.model
        move = move(request) if callable(move) else move
        match Say(move) if isinstance(move, str) else move:
            case Stall():
                self._closing.wait(30)
                return None, ""
            case Fail(status, text):
                return status, _error("api_error", f"PROVIDER TROUBLE {key}") if text is None else text
            case Say(text, ending) if request.speaks_json:
                move = Say(json.dumps({"step": {"tool": "reply", "arguments": {"text": text}}}), ending)
            case Use(tool, arguments, ending) if request.speaks_json:
                move = Say(json.dumps({"step": {"tool": tool, "arguments": arguments}}), ending)
            case None:
                return 500, _error("api_error", "The script has run out.")
            case other:
                move = other
        return 200, json.dumps({"id": self._id("r"), "model": body["model"]} | write(move, request))

    def _id(self, prefix):
        return f"{prefix}_{next(self._ids)}"

    def _think(self, request, calls):
        """A seal that is good only with the same prompt and tools."""
        seal = self._id("seal")
        self._thoughts |= {call: (seal, request.system, list(request.tools)) for call, _ in calls}
        return seal

    def _calls(self, move):
        return [(self._id("call"), move), *self._calls(move.then)] if isinstance(move, Use) else []

    def _read_anthropic(self, body):
        require(body.get("max_tokens"), "max_tokens is required")
        require(body["messages"][0]["role"] == "user", "the first message must be the user's")
        require(body["messages"][-1]["role"] == "user", "the last message must be the user's")
        system, messages, open_calls = _text(body.get("system", "")), [], set()
        tools = {tool["name"]: tool["input_schema"] for tool in body.get("tools", [])}
        for message in body["messages"]:
            blocks = message["content"]
            require(blocks and message["role"] in ("user", "assistant"), "empty message, or a wrong role")
            answered = {block["tool_use_id"] for block in blocks if block["type"] == "tool_result"}
            require(answered == open_calls, "each tool_use needs its tool_result in the next message")
            open_calls = {block["id"] for block in blocks if block["type"] == "tool_use"}
            for call in open_calls:
                replayed = (blocks[0].get("signature"), system, list(tools))
                require(self._thoughts[call] == replayed, "thinking must be replayed untouched")
            for block in blocks:
                if block["type"] == "text":
                    require(block["text"].strip(), "text must not be empty")
                    messages.append((message["role"], block["text"]))
                elif block["type"] == "tool_result":
                    messages.append(("tool", _text(block["content"])))
        schema = body.get("output_config", {}).get("format", {}).get("schema")
        return system, tools or _steps(schema), messages, bool(schema)

    def _write_anthropic(self, move, request):
        calls = self._calls(move)
        content = [{"type": "thinking", "thinking": "Hmm.", "signature": self._think(request, calls)}]
        content += [
            {"type": "tool_use", "id": id_, "name": use.tool, "input": use.arguments} for id_, use in calls
        ]
        content += [] if calls else [{"type": "text", "text": move.text}]
        endings = {"cut": "max_tokens", "refusal": "refusal", "odd": "schema_enforcement_failed"}
        return {
            "type": "message",
            "role": "assistant",
            "content": content,
            "stop_reason": endings.get(move.ending, "tool_use" if calls else "end_turn"),
            "usage": {"input_tokens": 1000, "output_tokens": 100},
        }

    def _read_responses(self, body):
        require(body.get("store") is False, "this account keeps no data")
        system, messages, open_calls, seal = body.get("instructions") or "", [], set(), None
        for item in body["input"]:
            match item.get("type", "message"):
                case "reasoning":
                    seal = item.get("encrypted_content")
                case "function_call":
                    require(self._thoughts[item["call_id"]][0] == seal, "a call needs its reasoning item")
                    open_calls.add(item["call_id"])
                case "function_call_output":
                    require(item["call_id"] in open_calls, "no call found for this output")
                    open_calls.remove(item["call_id"])
                    messages.append(("tool", _text(item["output"])))
                case "message" if item["role"] in ("system", "developer"):
                    system += "\n\n" + _text(item["content"])
                case "message":
                    messages.append((item["role"], _text(item["content"])))
        require(not open_calls, "no output found for a call")
        tools = {tool["name"]: tool["parameters"] for tool in body.get("tools", [])}
        schema = body.get("text", {}).get("format", {}).get("schema")
        return system, tools or _steps(schema), messages, bool(schema)

    def _write_responses(self, move, request):
        calls = self._calls(move)
        seal = self._think(request, calls)
        output = [{"type": "reasoning", "id": self._id("rs"), "summary": [], "encrypted_content": seal}]
        for id_, use in calls:
            call = {"call_id": id_, "name": use.tool, "arguments": _json(use.arguments)}
            output.append({"type": "function_call", "id": self._id("fc"), "status": "completed", **call})
        if not calls:
            said = [{"type": "output_text", "text": move.text, "annotations": []}]
            output.append({"type": "message", "id": self._id("msg"), "role": "assistant", "content": said})
        reason = {"cut": "max_output_tokens", "refusal": "content_filter"}.get(move.ending)
        return {
            "object": "response",
            "created_at": 1,
            "status": "incomplete" if reason else "failed" if move.ending == "odd" else "completed",
            "incomplete_details": reason and {"reason": reason},
            "output": output,
            "usage": {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100},
        }

    def _read_chat(self, body):
        system, messages, open_calls = [], [], set()
        for message in body["messages"]:
            if message["role"] in ("system", "developer"):
                require(not (system or messages), "one system message, at the start")
                system.append(_text(message["content"]))
                continue
            if message["role"] == "tool":
                require(message["tool_call_id"] in open_calls, "a tool message must answer a call")
                open_calls.remove(message["tool_call_id"])
            else:
                require(not open_calls, "each tool call needs its tool message")
                open_calls = {call["id"] for call in message.get("tool_calls") or []}
            require(message.get("content") or open_calls, "content is required")
            messages.append((message["role"], _text(message.get("content") or "")))
        require(not open_calls, "each tool call needs its tool message")
        tools = {tool["function"]["name"]: tool["function"]["parameters"] for tool in body.get("tools", [])}
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        return "".join(system), tools or _steps(schema), messages, bool(schema)

    def _write_chat(self, move, request):
        calls = [
            {"id": id_, "type": "function", "function": {"name": use.tool, "arguments": _json(use.arguments)}}
            for id_, use in self._calls(move)
        ]
        message = {"role": "assistant"} | ({"tool_calls": calls} if calls else {"content": move.text})
        endings = {"cut": "length", "refusal": "content_filter", "odd": "content_filter"}
        ending = endings.get(move.ending, "tool_calls" if calls else "stop")
        return {
            "object": "chat.completion",
            "created": 1,
            "choices": [{"index": 0, "message": message, "finish_reason": ending}],
            "usage": {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100},
        }


def _text(content):
    return content if isinstance(content, str) else "\n\n".join(block["text"] for block in content)


def _json(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _steps(schema):
    steps = [each["properties"] for each in schema["properties"]["step"]["anyOf"]] if schema else []
    return {step["tool"]["enum"][0]: step["arguments"] for step in steps}


def _error(kind, message):
    return json.dumps({"type": "error", "error": {"type": kind, "message": message}})
