"""Every key of `desk.toml`. Each is described in docs/settings.md, or on a page that it points to."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, field_validator, model_validator

from deskhand.config.agents import AgentSettings, Name, PhaseSettings
from deskhand.config.channels import EMAIL, ChannelSettings
from deskhand.config.guards import GuardSettings
from deskhand.config.hours import parse_hours
from deskhand.config.mail import MailSettings
from deskhand.config.mcp import ServerSettings
from deskhand.config.models import LlmSettings, ModelName, ModelUrl
from deskhand.config.monitoring import MonitoringSettings
from deskhand.config.restaurant import RestaurantSettings
from deskhand.config.shopify import ShopifySettings
from deskhand.config.strict import Strict
from deskhand.config.stripe import StripeSettings
from deskhand.config.web import WebSettings
from deskhand.config.webhooks import SlackSettings, WebhookSettings
from deskhand.config.widget import WidgetSettings
from deskhand.config.zendesk import ZendeskSettings
from deskhand.errors import nearest
from deskhand.money import is_currency

_TRADES = frozenset({"shop", "restaurant"})

CONNECTOR = object()
"""Marks a key that switches on the module of the same name in `connectors/`."""


class Priority(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    URGENT = "urgent"

    @property
    def rank(self) -> int:
        return list(Priority).index(self)

    def at_least(self, other: "Priority | None") -> "Priority":
        return other if other and other.rank > self.rank else self


class StaffSettings(Strict):
    enabled: bool = True
    timezone: str = "UTC"
    hours: dict[str, str] = {}
    holidays: list[date] = []
    minutes_per_conversation: float = Field(default=5, gt=0)
    away_after_minutes: float = Field(default=5, gt=0)
    pick_up_minutes: float = Field(default=10, gt=0)

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            from zoneinfo import available_timezones

            zones = (zone for zone in available_timezones() if "/" in zone or zone == "UTC")
            raise ValueError(f"'{name}' is not a time zone. {nearest(name, zones)}") from None

    @field_validator("hours")
    @classmethod
    def _are_hours(cls, hours: dict[str, str]) -> dict[str, str]:
        parse_hours(hours)
        return hours


class KnowledgeSettings(Strict):
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    min_score: float = Field(default=0.4, ge=0, le=1)
    base_url: str | None = Field(default=None, pattern=r"^https?://[^\s/?#]+[^\s?#]*$")


class TriageSettings(Strict):
    precision: float = Field(default=0.9, gt=0, lt=1)
    misses_to_escalate: int = Field(default=2, ge=1)


class TopicSettings(Strict):
    outcome: Literal["answer", "route", "escalate", "decline"] = "route"
    team: str | None = None
    priority: Priority = Priority.MEDIUM


class LimitSettings(Strict):
    message_characters: int = Field(default=8000, ge=1)
    tool_seconds: float = Field(default=20, gt=0)
    confirm_minutes: float = Field(default=10, gt=0, le=1e6)
    approval_hours: float = Field(default=72, gt=0, le=1e5)


class RetentionSettings(Strict):
    conversation_days: int | None = Field(default=None, ge=1, le=36500)
    ticket_days: int | None = Field(default=None, ge=1, le=36500)


class ToolSettings(Strict):
    read_back: bool = True


class IdentitySettings(Strict):
    pin: bool = True
    code: bool = True
    idle_minutes: float = Field(default=30, gt=0, le=1e6)
    pin_tries: int = Field(default=5, ge=1)
    lock_minutes: float = Field(default=30, gt=0, le=1440)


def topic_key(name: str) -> str:
    """Topics are typed by hand in two files, so "Double charge" and "double_charge" are one."""
    return "_".join(name.casefold().replace("-", " ").replace("_", " ").split())


def _by_topic_key(tables: dict[str, Any]) -> dict[str, Any]:
    return {topic_key(name): table for name, table in tables.items()}


class TypeRules(Strict):
    window_days: int | None = Field(default=None, ge=0, le=36500)
    return_first: bool | None = None


class ReasonRules(TypeRules):
    to_staff: bool = False
    words: list[str] = []


class RefundSettings(Strict):
    window_days: int = Field(default=30, ge=0, le=36500)
    window_from: Literal["order", "delivery"] = "order"
    approve_above: Decimal | None = Field(default=None, ge=0)
    second_factor_above: Decimal | None = Field(default=None, ge=0)
    return_first: bool = True
    return_instructions: str = ""
    final_sale: list[str] = []
    types: Annotated[dict[str, TypeRules], AfterValidator(_by_topic_key)] = {}
    reasons: Annotated[dict[str, ReasonRules], AfterValidator(_by_topic_key)] = {}


class Settings(Strict):
    name: str = ""
    contact: str = ""
    brain: Literal["local", "llm", "hybrid"] | None = None
    model: ModelName | None = None
    model_url: ModelUrl | None = None
    database_url: str | None = None
    redis_url: str | None = None
    redis_hours: float = Field(default=24, gt=0, le=24 * 365)
    skills: list[Literal["support", "shop", "restaurant"]] = ["support"]
    languages: list[str] = Field(default=["en", "es", "fr"], min_length=1)
    currency: str = "USD"
    teams: list[str] = Field(default=["support"], min_length=1)
    staff: StaffSettings = Field(default_factory=StaffSettings)
    knowledge: KnowledgeSettings = Field(default_factory=KnowledgeSettings)
    triage: TriageSettings = Field(default_factory=TriageSettings)
    limits: LimitSettings = Field(default_factory=LimitSettings)
    retention: RetentionSettings = Field(default_factory=RetentionSettings)
    identity: IdentitySettings = Field(default_factory=IdentitySettings)
    mail: MailSettings = Field(default_factory=MailSettings)
    refunds: RefundSettings = Field(default_factory=RefundSettings)
    restaurant: RestaurantSettings = Field(default_factory=RestaurantSettings)
    web: WebSettings = Field(default_factory=WebSettings)
    widget: WidgetSettings = Field(default_factory=WidgetSettings)
    monitoring: MonitoringSettings = Field(default_factory=MonitoringSettings)
    channels: ChannelSettings = Field(default_factory=ChannelSettings)
    llm: LlmSettings = Field(default_factory=LlmSettings)
    tools: dict[str, ToolSettings] = {}
    topics: Annotated[dict[str, TopicSettings], AfterValidator(_by_topic_key)] = {}
    agents: dict[Name, AgentSettings] = {}
    phases: dict[Name, PhaseSettings] = {}
    guards: dict[str, GuardSettings] = {}
    mcp: dict[str, ServerSettings] = {}
    webhooks: Annotated[list[WebhookSettings], CONNECTOR] = []
    slack: Annotated[SlackSettings | None, CONNECTOR] = None
    stripe: Annotated[StripeSettings | None, CONNECTOR] = None
    shopify: Annotated[ShopifySettings | None, CONNECTOR] = None
    zendesk: Annotated[ZendeskSettings | None, CONNECTOR] = None
    phrases: dict[str, dict[str, Any]] = {}

    @field_validator("currency")
    @classmethod
    def _is_a_currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError(f"'{code}' is not a currency's code, such as USD or EUR.")
        return code.upper()

    @model_validator(mode="after")
    def _teams_exist(self) -> Self:
        for name, topic in self.topics.items():
            if topic.team and topic.team not in self.teams:
                hint = nearest(topic.team, self.teams)
                raise ValueError(f"topics.{name}.team: '{topic.team}' is not in teams. {hint}")
        return self

    @model_validator(mode="after")
    def _has_staff_for_its_channels(self) -> Self:
        for name in self.channel_names:
            if not self.staff.enabled and getattr(self.channels, name) != "on":
                raise ValueError(f'channels: with no staff, the assistant has to stay on. Set {name} = "on".')
        return self

    @model_validator(mode="after")
    def _can_be_reached_by_a_link(self) -> Self:
        if self.mail.imap and not self.web.url:
            raise ValueError("mail.imap: set web.url too, since customers confirm by a link to this desk.")
        return self

    @model_validator(mode="after")
    def _has_one_trade(self) -> Self:
        if _TRADES.issubset(self.skills):
            raise ValueError("skills: choose shop or restaurant, since “my order” would mean either.")
        return self

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if self.brain in ("llm", "hybrid") and not self.model:
            raise ValueError(f"the {self.brain} brain needs a model: set `model`, or DESKHAND_MODEL.")
        return self

    @property
    def chosen_brain(self) -> str:
        return self.brain or ("llm" if self.model else "local")

    @property
    def channel_names(self) -> list[str]:
        return [name for name in ChannelSettings.model_fields if name != EMAIL or self.mail.imap]

    @property
    def has_orders(self) -> bool:
        return not _TRADES.isdisjoint(self.skills)

    def reads_back(self, tool: str) -> bool:
        """False where the owner has waived the customer's yes."""
        is_kiosk = tool == "place_order" and "restaurant" in self.skills and not self.restaurant.read_back
        return not is_kiosk and (tool not in self.tools or self.tools[tool].read_back)

    @property
    def default_team(self) -> str:
        return self.teams[0]

    def topic(self, name: str) -> TopicSettings:
        """How a topic is handled. One that is not described routes to a team of the same name."""
        described = self.topics.get(topic_key(name))
        if described is None:
            return TopicSettings(team=name)
        fallback = name if name in self.teams else self.default_team
        return described if described.team else described.model_copy(update={"team": fallback})
