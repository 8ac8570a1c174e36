"""Lists what is public. `python tests/surface.py > tests/surface.txt` takes in what has been added."""

import dataclasses
import enum
import inspect
import re
from pathlib import Path
from typing import Unpack, get_args, get_origin

import typer.main
from pydantic import BaseModel

import deskhand
from deskhand.cli import app
from deskhand.config import Settings
from deskhand.office import exports

# Members that only Deskhand's own packages use. Any other of an exported class is public.
INTERNAL = {
    "Bill": "as_json",
    "Call": "any_agent reading",
    "Card": "as_part",
    "Cart": "last lost offered previous placed replaces allergies in_doubt asides model_config last_line "
    "short_by is_staying is_seated holds place_of drop take_out as_json emptied reopened left_as_placed",
    "Context": "settings languages state database services heard scratch reading service within",
    "Desk": "wiring",
    "Dish": "as_json",
    "Event": "conversation_id visibility parts part delivery_key turn_id",
    "FoodOrder": "action_id",
    "Handoff": "meanwhile reading",
    "Inbox": "page background pulse suggest reassign ticket unattended colleagues teams",
    "Kitchen": "slip warnings",
    "OneOf": "names_one",
    "Passage": "similarity",
    "Priority": "rank at_least",
    "Refund": "refunded_elsewhere short_id",
    "Reply": "offers_person missed cancels reading",
    "Result": "leads_to listed",
    "Source": "cited",
    "View": "colleagues asked_by said effort",
}
# Users are handed these, and never make them.
HANDED_OUT = {
    "Context",
    "Tx",
    "Event",
    "Turn",
    "Triage",
    "View",
    "Refund",
    "OrderEvent",
    "NewTicket",
    "TicketUpdate",
}


def everything():
    parts = (
        _python(),
        _commands(typer.main.get_command(app), "deskhand"),
        _settings(Settings),
        _variables(),
        _exports(),
        _routes(),
        _widget(),
        _printed(),
    )
    return sorted({line for part in parts for line in part})


def _python():
    for name in deskhand.__all__:
        thing = getattr(deskhand, name)
        yield f"python {name}"
        if not inspect.isclass(thing):
            yield from _arguments(name, thing)
            continue
        ours = [each for each in thing.__mro__ if each.__module__.startswith("deskhand")]
        hidden = {member for each in ours for member in INTERNAL.get(each.__name__, "").split()}
        members = {member for each in ours for member in vars(each) if not member.startswith("_")}
        members |= (
            {each.name for each in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
        )
        for member in members.union(getattr(thing, "model_fields", ())) - hidden:
            yield f"python {name}.{member}"
            if inspect.isfunction(found := getattr(thing, member, None)) or inspect.ismethod(found):
                yield from _arguments(f"{name}.{member}", found)
        is_made_by_users = name not in HANDED_OUT and not issubclass(thing, enum.Enum)
        if is_made_by_users and any("__init__" in vars(each) for each in ours):
            yield from _arguments(name, thing.__init__, hidden)


def _arguments(name, function, hidden=()):
    """One that can be given by position is listed with its place."""
    listed = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(listed, 1):
        if get_origin(each.annotation) is Unpack:
            yield from (f"python {name}({key}=)" for key in get_args(each.annotation)[0].__annotations__)
        elif each.name not in hidden and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            at = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
            yield f"python {name}({at}{each.name}{'' if each.default is each.empty else '='})"


def _commands(command, name):
    positional = (each.name.upper() for each in command.params if each.param_type_name == "argument")
    yield f"command {' '.join([name, *positional])}"
    yield from (f"command {name} {flag}" for each in command.params for flag in each.opts if flag[0] == "-")
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _settings(annotation, table=""):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield f"setting {table}{name}"
            yield from _settings(field.annotation, f"{table}{name}.")
    for inner in get_args(annotation):
        yield from _settings(inner, table)


def _variables():
    for file in Path(deskhand.__file__).parent.rglob("*.py"):
        yield from (
            f"variable {name}" for name in re.findall(r"DESKHAND_[A-Z_]+", file.read_text(encoding="utf-8"))
        )


def _exports():
    for name, kind in exports.KINDS.items():
        yield from (
            f"export {name} {column}" for each in (kind, kind.in_restaurant) if each for column in each.names
        )


def _widget():
    loader = (Path(deskhand.__file__).parent / "web/widget/loader.js").read_text(encoding="utf-8")
    verbs = loader.partition("const verbs = {")[2].partition("\n};")[0]
    yield from (f"widget Deskhand({verb})" for verb in re.findall(r"^  (\w+)", verbs, re.M))
    yield from (f"widget dataset.{name}" for name in re.findall(r"script\.dataset\.(\w+)", loader))


def _printed():
    yield from (f"json {command} {field}" for command, fields in printed_fields().items() for field in fields)


def printed_fields():
    """What the manual says that each command prints under `--json`. A test holds the commands to it."""
    manual = (Path(__file__).parents[1] / "docs/commands.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*`) \| (`.*) \|$", manual.partition("## JSON")[2], re.M)
    return {
        command: set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", fields)))
        for commands, fields in rows
        for command in re.findall(r"`([\w ]+)`", commands)
    }


def _routes():
    described = deskhand.web_app(deskhand.Desk()).openapi()
    shapes = described["components"]["schemas"]
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            yield (name := f"route {method.upper()} {path}")
            if given := [each["name"] for each in route.get("parameters", ()) if each["in"] != "path"]:
                yield from (f"{name} ?{each}" for each in given)
            answers = [answer for status, answer in route["responses"].items() if status < "3"]
            yield from (f"{name} > {field}" for field in _fields(route.get("requestBody"), shapes))
            yield from (f"{name} < {field}" for field in _fields(answers, shapes))


def _fields(schema, shapes, within=""):
    if isinstance(schema, list):
        for each in schema:
            yield from _fields(each, shapes, within)
    elif isinstance(schema, dict):
        if "$ref" in schema:
            schema = shapes[schema["$ref"].rpartition("/")[2]]
        for name, inner in schema.get("properties", {}).items():
            yield within + name
            yield from _fields(inner, shapes, f"{within}{name}.")
        yield from _fields([inner for key, inner in schema.items() if key != "properties"], shapes, within)


if __name__ == "__main__":
    print(*everything(), sep="\n")
