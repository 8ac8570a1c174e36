"""The connectors that a desk's settings switch on."""

from importlib import import_module

from deskhand.config.settings import CONNECTOR, Settings
from deskhand.connectors.connector import Connector, Secrets
from deskhand.errors import SetupError


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    keys = (name for name, field in type(settings).model_fields.items() if CONNECTOR in field.metadata)
    modules = (import_module(f"{__package__}.{name}") for name in keys if getattr(settings, name))
    connectors: list[Connector] = []
    lacking: list[str] = []
    for module in modules:
        try:
            connectors += module.connect(settings, secrets)
        except SetupError as error:
            lacking.append(str(error))  # All are told at once, to spare a restart for each.
    if lacking:
        raise SetupError("\n".join(lacking))
    return connectors
