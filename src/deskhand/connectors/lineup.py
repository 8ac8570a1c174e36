"""The connectors that a desk's settings switch on."""

from importlib import import_module

from deskhand.config.settings import CONNECTOR, Settings
from deskhand.connectors.connector import Connector, Secrets


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    keys = (name for name, field in type(settings).model_fields.items() if CONNECTOR in field.metadata)
    modules = (import_module(f"{__package__}.{name}") for name in keys if getattr(settings, name))
    return [connector for module in modules for connector in module.connect(settings, secrets)]
