"""The `[mcp.NAME]` tables of `desk.toml`: servers whose tools the desk uses."""

import re
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from deskhand.config.strict import Strict, Variable

Bindings = dict[str, Literal["id", "email"]]
"""Arguments that code fills, each with a detail of the verified customer."""


class ServerToolSettings(Strict):
    examples: list[str] = []
    unlike: list[str] = []
    confirm: str | None = Field(default=None, pattern=r"\S")
    bind: Bindings = {}
    verified: bool = False
    role: str | None = None
    approval: bool = False
    second_factor: bool = False

    @property
    def restricts(self) -> bool:
        return bool(self.bind or self.verified or self.role or self.approval or self.second_factor)


class ServerSettings(Strict):
    command: list[str] | None = Field(default=None, min_length=1)
    secrets: list[str] = []
    url: str | None = None
    token_env: Variable | None = None
    wait_seconds: float = Field(default=10, gt=0, le=600)
    only: list[str] | None = None
    reads: list[str] = []
    bind: Bindings = {}
    verified: bool = False
    tools: dict[str, ServerToolSettings] = {}

    @field_validator("command", mode="before")
    @classmethod
    def _is_a_list(cls, command: object) -> object:
        if isinstance(command, str):
            raise ValueError('give the program and its arguments as a list, such as ["python", "server.py"].')
        return command

    @field_validator("url")
    @classmethod
    def _is_http(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"https?://[^\s/]\S*", url):
            raise ValueError("give an address that starts with https:// or http://.")
        return url

    @model_validator(mode="after")
    def _is_reached_one_way(self) -> Self:
        if (self.command is None) == (self.url is None):
            raise ValueError("give either a command or a url.")
        if self.command and self.token_env:
            raise ValueError("token_env is for a url. A command gets the variables listed in secrets.")
        if self.url and self.secrets:
            raise ValueError("secrets are for a command. A url gets the token named by token_env.")
        return self

    @model_validator(mode="after")
    def _reads_need_no_yes(self) -> Self:
        for name, own in self.tools.items():
            if name in self.reads and (own.confirm or own.approval or own.second_factor):
                raise ValueError(f"'{name}' is in reads, so it takes no confirm, approval or second_factor.")
        return self
