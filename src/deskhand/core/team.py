"""Which agent holds a conversation during a turn, and whom it may turn to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from deskhand.core.agents import ESCALATION, LEAD, Agent, owner_of
from deskhand.core.state import State


class Team:
    def __init__(self, agents: Mapping[str, Agent], state: State, *, is_queued: bool) -> None:
        self._state = state
        self._agents = {name: agent for name, agent in agents.items() if (name == ESCALATION) == is_queued}
        self._handed_to: set[str] = set()
        self.holder = agents[ESCALATION] if is_queued else self._agents.get(state.agent or LEAD, agents[LEAD])
        if state.waiting:
            self.turn_to_owner(state.waiting.tool)

    @property
    def colleagues(self) -> list[Agent]:
        return [agent for agent in self._agents.values() if agent is not self.holder]

    def colleague(self, name: str) -> Agent | None:
        return next((agent for agent in self.colleagues if agent.name == name), None)

    def hand_to(self, name: str) -> bool:
        """An agent is handed the conversation once in a turn at most, so it cannot go round in circles."""
        agent = self.colleague(name)
        if agent is None or name in self._handed_to:
            return False
        self._handed_to.add(name)
        self._give(agent)
        return True

    def turn_to_owner(self, tool: str) -> None:
        if owner := owner_of(tool, [self.holder, *self.colleagues]):
            self._give(owner)

    @contextmanager
    def lent_to(self, adviser: Agent) -> Iterator[None]:
        holder, self.holder = self.holder, adviser
        try:
            yield
        finally:
            self.holder = holder

    def _give(self, agent: Agent) -> None:
        self.holder = agent
        self._state.agent = None if agent.name in (LEAD, ESCALATION) else agent.name
