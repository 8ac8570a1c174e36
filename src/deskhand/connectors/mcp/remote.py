"""One of a server's tools, in the shape of any other, so that the gate treats it as any other."""

import inspect
import logging
from dataclasses import dataclass
from typing import Any

from mcp.types import CallToolResult

from deskhand.config.mcp import ServerToolSettings
from deskhand.connectors.mcp import wording
from deskhand.connectors.mcp.arguments import Arguments
from deskhand.connectors.mcp.link import Link
from deskhand.connectors.mcp.listing import Listed
from deskhand.connectors.mcp.names import spoken
from deskhand.connectors.mcp.route import is_cut_off, never_arrived
from deskhand.core.context import Context
from deskhand.core.results import Plan, Result, Unavailable
from deskhand.core.tools import Tool
from deskhand.language import Phrase
from deskhand.language.text import printable, sentences, shorten

log = logging.getLogger(__name__)

_LONGEST_DESCRIPTION = 2000
# Tools are named by developers, in English whatever the desk speaks.
_LOOK_UP_VERBS = ("get", "list", "check", "fetch", "find", "search", "lookup", "read", "query", "show")


class ToolFailed(Exception):
    """The server says that its tool failed, and cannot say how far it had got."""


@dataclass(frozen=True)
class Remote:
    link: Link
    listed: Listed
    own: ServerToolSettings
    arguments: Arguments

    def as_tool(self, name: str) -> Tool:
        own, only_reads = self.own, self._only_reads
        is_bound = any(each.bound_to for each in self.arguments.all)

        async def function(*arguments: Any, **named: Any) -> Result:
            return await (self._read if only_reads else self._write)(*arguments, **named)

        function.__name__, function.__doc__ = name, self._description
        return Tool(
            function,
            tuple(each.parameter for each in self.arguments.open),
            takes_context=True,
            in_transaction=False,
            examples=own.examples or self._examples,
            unlike=own.unlike,
            verified=own.verified or self.link.settings.verified or is_bound,
            plan=None if only_reads else self._plan,
            role=own.role,
            approval=own.approval,
            second_factor=own.second_factor,
            server=self.link.name,
        )

    @property
    def _only_reads(self) -> bool:
        return self.listed.name in self.link.settings.reads

    @property
    def _description(self) -> str:
        written = inspect.cleandoc(printable(self.listed.description))[:_LONGEST_DESCRIPTION].strip()
        return written or spoken(self.listed.name)

    @property
    def _examples(self) -> list[str]:
        """A tool's name, subject and first sentence are each nearer to a request than all its description."""
        name = spoken(self.listed.name)
        verb, _, subject = name.partition(" ")
        texts = [name, *sentences(self._description)[:1], subject if verb in _LOOK_UP_VERBS else ""]
        # "book {activity}" fits "book me into yoga". A look-up's name is less sure to start with its verb.
        choices = [each.parameter for each in self.arguments.open if "enum" in each.parameter.schema]
        patterns = [f"{verb} {{{each.name}}}" for each in choices if each.required and not self._only_reads]
        return [*dict.fromkeys(each for each in texts if each and "{" not in each), *patterns]

    async def _read(self, ctx: Context, /, **values: Any) -> Result:
        sent = self.arguments.to_send(values, ctx.customer)
        try:
            answer = await self._call_again_if_cut_off(ctx, sent)
        except Unavailable:
            raise
        except Exception as error:
            log.warning("mcp.%s: %s failed.", self.link.name, self.listed.name, exc_info=error)
            raise Unavailable from error
        return wording.result(ctx, answer, if_empty=Phrase("tool.nothing"))

    async def _call_again_if_cut_off(self, ctx: Context, sent: dict[str, Any]) -> CallToolResult:
        """A server may have restarted since it was last used, and a read can safely be sent twice."""
        try:
            return await self._call(ctx, sent)
        except Exception as error:
            if not (is_cut_off(error) or never_arrived(error.__cause__ or error)):
                raise
        await self.link.check()
        return await self._call(ctx, sent)

    async def _plan(self, ctx: Context, /, **values: Any) -> Plan[dict[str, Any]]:
        sent = self.arguments.to_send(values, ctx.customer)
        # Found out now, a dead server has certainly changed nothing. Found out by the call, it might have.
        await self.link.check()
        return Plan(
            {"server": self.link.name, "tool": self.listed.name, "arguments": sent},
            wording.read_back(ctx, self.listed.name, self.own.confirm, self.arguments.open, values),
        )

    async def _write(self, ctx: Context, facts: dict[str, Any]) -> Result:
        """Any error but Unavailable leaves the outcome unknown, and the gate passes that to staff."""
        return wording.result(ctx, await self._call(ctx, facts["arguments"]), if_empty=Phrase("tool.done"))

    async def _call(self, ctx: Context, sent: dict[str, Any]) -> CallToolResult:
        answer = await self.link.call(self.listed.name, sent, ctx.idempotency_key)
        if answer.is_error:
            raise ToolFailed(shorten(wording.error_text(answer), 200))
        return answer
