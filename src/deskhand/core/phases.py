"""Which phase a conversation is in. A phase chooses blocks of the prompt, and permits nothing."""

from collections.abc import Collection
from dataclasses import dataclass

from deskhand.config import Settings
from deskhand.config.agents import PhaseSettings
from deskhand.config.settings import topic_key
from deskhand.core.names import Phase
from deskhand.errors import SetupError, nearest
from deskhand.language.language import plain


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a turn has taken things."""

    text: str
    is_verified: bool

    has_request: bool
    is_clear: bool
    """It is known what the customer wants."""

    topic: str | None = None
    """Of this message, if that is sure."""

    tools_run: Collection[str] = ()


def next_phase(current: str, progress: Progress, settings: Settings) -> str:
    for name, rules in settings.phases.items():
        if name != current and _leads_in(rules, current, progress):
            return name
    if own := settings.phases.get(current):
        has_moved_on = progress.topic and own.topics and not _is_among(progress.topic, own.topics)
        return Phase.RESOLVE if has_moved_on else current
    if progress.is_clear or current not in (Phase.GREET, Phase.CLASSIFY):
        return Phase.RESOLVE
    return Phase.CLASSIFY if progress.has_request else current


def check_phases(settings: Settings) -> None:
    for name, rules in settings.phases.items():
        if name in list(Phase):
            raise SetupError(f"phases.{name}: that phase is built in. To reword it, write prompts/{name}.md.")
        known = [*Phase, *settings.phases]
        for before in set(rules.follows).difference(known):
            raise SetupError(f"phases.{name}.follows: there is no phase '{before}'. {nearest(before, known)}")


def _leads_in(rules: PhaseSettings, current: str, progress: Progress) -> bool:
    if not rules.has_rules or (rules.follows and current not in rules.follows):
        return False
    said = f" {plain(progress.text)} "
    return (
        (not rules.topics or _is_among(progress.topic or "", rules.topics))
        and (not rules.words or any(f" {plain(word)} " in said for word in rules.words))
        and (not rules.after_tools or any(tool in progress.tools_run for tool in rules.after_tools))
        and rules.verified in (None, progress.is_verified)
    )


def _is_among(topic: str, topics: Collection[str]) -> bool:
    return topic_key(topic) in map(topic_key, topics)
