"""Holds what servers list against what desk.toml says of them, and names the tools that pass.

A mistaken name must never loosen a rule. Where it would, the tools that it may have meant are left out.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import tzinfo
from zoneinfo import ZoneInfo

from deskhand.config import Settings
from deskhand.config.mcp import Bindings, ServerSettings, ServerToolSettings
from deskhand.connectors.mcp import names
from deskhand.connectors.mcp.arguments import Argument, Arguments
from deskhand.connectors.mcp.link import Link
from deskhand.connectors.mcp.listing import Listed, Listing
from deskhand.connectors.mcp.remote import Remote
from deskhand.connectors.mcp.wording import SLOT
from deskhand.core.tools import Tool
from deskhand.errors import SetupError, nearest
from deskhand.language.text import shorten


def adopt(
    links: Sequence[Link], settings: Settings, taken: Collection[str]
) -> tuple[Sequence[Tool], dict[str, list[str]]]:
    """The tools, and the mistakes found for each server."""
    mistakes: dict[str, list[str]] = {link.name: [] for link in links}
    zone = ZoneInfo(settings.staff.timezone)
    remotes = [each for link in links for each in _admitted(link, zone, mistakes[link.name])]
    return tuple(_named(remotes, taken)), mistakes


def _named(remotes: Sequence[Remote], taken: Collection[str]) -> Iterator[Tool]:
    """No server keeps a name that two want, or a setting for one's tool could pass to the other's."""
    wanted, used = Counter([*taken, *(names.tool_name(each.listed.name) for each in remotes)]), set(taken)
    for remote in remotes:
        name = names.tool_name(remote.listed.name)
        # The server's name goes last, because a yes may repeat a tool's first word.
        name = names.unused(f"{name}_{names.tool_name(remote.link.name)}" if wanted[name] > 1 else name, used)
        used.add(name)
        yield remote.as_tool(name)


def _admitted(link: Link, zone: tzinfo, mistakes: list[str]) -> list[Remote]:
    settings, listing = link.settings, link.listing
    if listing is None:
        return []
    known = [each.name for each in listing]
    mistakes += _unknown_tools(settings, known)
    unbound = list(_unknown_bindings(settings, listing, zone))
    if unbound or any(own.restricts and name not in known for name, own in settings.tools.items()):
        mistakes += [*unbound, "Until that is mended, all of this server's tools are left out."]
        return []
    remotes = []
    for each in listing:
        if settings.only is None or each.name in settings.only:
            try:
                remotes.append(_remote(link, each, zone))
            except SetupError as error:
                mistakes.append(f"'{each.name}' is left out: {error}")
    return remotes


def _unknown_tools(settings: ServerSettings, known: Collection[str]) -> Iterator[str]:
    for key, listed in (("only", settings.only), ("reads", settings.reads), ("tools", settings.tools)):
        for name in listed or ():
            if name not in known:
                yield f"{key}: it has no tool '{name}'. {nearest(name, known)}"


def _unknown_bindings(settings: ServerSettings, listing: Listing, zone: tzinfo) -> Iterator[str]:
    arguments: list[Argument] = []
    for each in listing if settings.bind else ():
        with suppress(SetupError):
            arguments += _arguments(each, {}, zone).all
    return _unknown_arguments("bind", settings.bind, arguments)


def _unknown_arguments(key: str, used: Collection[str], arguments: Sequence[Argument]) -> Iterator[str]:
    for name in used:
        if not any(each.is_called(name) for each in arguments):
            hint = nearest(name, {alias for each in arguments for alias in each.aliases})
            yield f"{key} names '{name}', which is not an argument. {hint}"


def _remote(link: Link, listed: Listed, zone: tzinfo) -> Remote:
    own = link.settings.tools.get(listed.name, ServerToolSettings())
    arguments = _arguments(listed, link.settings.bind | own.bind, zone)
    unknown = [
        *_unknown_arguments("bind", own.bind, arguments.all),
        *_unknown_arguments("confirm", SLOT.findall(own.confirm or ""), arguments.open),
    ]
    if unknown:
        raise SetupError(" ".join(unknown))
    return Remote(link, listed, own, arguments)


def _arguments(listed: Listed, bindings: Bindings, zone: tzinfo) -> Arguments:
    try:
        arguments = Arguments(listed.schema, bindings, zone)
        # Pydantic finds some faults only when it writes a schema, which would be in the middle of a turn.
        for each in arguments.all:
            each.parameter.adapter.json_schema()
    except SetupError:
        raise
    except Exception as error:  # A schema may be any JSON at all.
        raise SetupError(f"its schema cannot be read ({shorten(str(error), 100)}).") from None
    return arguments
