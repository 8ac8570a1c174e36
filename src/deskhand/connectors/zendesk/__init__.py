"""Zendesk as the help desk."""

from deskhand.config import Settings
from deskhand.connectors.connector import Connector, Secrets
from deskhand.connectors.help_desk.mirror import JOB, Mirror
from deskhand.connectors.zendesk.api import Api
from deskhand.connectors.zendesk.tickets import Zendesk
from deskhand.core.wiring import Wiring


def connect(settings: Settings, secrets: Secrets) -> list[Connector]:
    assert settings.zendesk
    zendesk = Zendesk(Api(settings.zendesk, secrets, settings.limits.tool_seconds), settings.zendesk.groups)
    mirror = Mirror(zendesk, "Zendesk", settings.zendesk.url)

    async def check(wiring: Wiring) -> str:
        found: str = await mirror.call(wiring, zendesk.check)
        return found

    return [Connector("zendesk", check, {"help_desk": zendesk}, {JOB: mirror.work}, mirror.hear)]
