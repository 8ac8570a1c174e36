"""How a server is reached, and what it means when it cannot be."""

import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client import Transport
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from deskhand.config.mcp import ServerSettings
from deskhand.errors import SetupError
from deskhand.language.text import printable, shorten


class Route:
    def __init__(
        self, settings: ServerSettings, folder: Path | None, secrets: Mapping[str, str | None]
    ) -> None:
        self.settings, self._folder, self._secrets = settings, folder, secrets
        self._status = 200
        """Of the latest HTTP response. The SDK's errors leave it out."""

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        async with AsyncExitStack() as stack:
            command, url = self.settings.command, str(self.settings.url)
            transport = self._over_stdio(command) if command else await self._over_http(url, stack)
            # A result that fails its own schema is still the only word on what a change did.
            yield await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))

    def explain(self, error: BaseException) -> str:
        """For the desk's developer. It leaves out the address, which may hold a key."""
        command = self.settings.command
        match error := innermost(error):
            case SetupError():
                return str(error)
            case TimeoutError():
                return f"It did not answer within {self.settings.wait_seconds:g} seconds."
            case OSError() if command:
                return f"'{command[0]}' could not be started: {error.strerror}."
            case ConnectionClosedError() if command:
                return "Its program stopped. Whatever it said is on standard error."
            case ConnectionClosedError() | httpx2.RequestError():
                return f"Its url could not be reached ({type(error.__cause__ or error).__name__})."
            case _ if self._status in (401, 403):
                return f"It denied access (HTTP {self._status}). Check token_env, and the token in .env."
            case _ if self._status >= 300:
                return f"Its url answered with HTTP {self._status}. Such an address usually ends in /mcp."
        return f"It did not list its tools: {shorten(printable(str(error)), 200) or type(error).__name__}"

    def _over_stdio(self, command: list[str]) -> Transport:
        program = StdioServerParameters(
            # The desk's environment need not be activated, and another Python may lack the SDK.
            command=sys.executable if command[0] == "python" else command[0],
            args=command[1:],
            env={name: self._secret(name) for name in self.settings.secrets},
            cwd=self._folder,
        )
        # A child needs a real file, which a notebook's or a test runner's stand-in is not.
        return stdio_client(program, errlog=sys.__stderr__ or sys.stderr)

    async def _over_http(self, url: str, stack: AsyncExitStack) -> Transport:
        name, self._status = self.settings.token_env, 200
        http = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {self._secret(name).strip()}"} if name else None,
            # How long an answer may take is for whoever asks to say.
            timeout=httpx2.Timeout(self.settings.wait_seconds, read=None),
            event_hooks={"response": [self._note_status]},
        )
        await stack.enter_async_context(http)
        return streamable_http_client(url, http_client=http, keep_open_on_network_error=True)

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self._status = response.status_code

    def _secret(self, name: str) -> str:
        if not (value := self._secrets.get(name)):
            raise SetupError(f"{name} is not set. Put it in .env.")
        return value


def innermost(error: BaseException) -> BaseException:
    """Each of the SDK's task groups wraps an error once more."""
    return innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def is_cut_off(error: BaseException) -> bool:
    """Whether the connection has gone, which a new one may mend."""
    return isinstance(error, ConnectionClosedError | SessionNotFoundError)


def never_arrived(error: BaseException) -> bool:
    """Whether a request certainly did not reach the server's tool."""
    return isinstance(error, SessionNotFoundError) or isinstance(
        error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout
    )
