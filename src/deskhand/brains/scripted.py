"""A brain for tests, which proposes what it is told to."""

import inspect
from collections import deque
from collections.abc import Awaitable, Callable

from deskhand.core.steps import Step, View
from deskhand.errors import SetupError

Line = Step | Callable[[View], Step | Awaitable[Step]]


class ScriptedBrain:
    """Proposes its steps in order. A step may be a function of the view, sync or async."""

    def __init__(self, *steps: Line) -> None:
        self.steps = deque(steps)
        """What is left, to add to or to check that it is empty."""

        self.views: list[View] = []
        """What it was shown each time."""

    async def propose(self, view: View) -> Step:
        self.views.append(view)
        if not self.steps:
            raise SetupError(f"The script has no step left for {view.text!r}.")
        line = self.steps.popleft()
        step = line(view) if callable(line) else line
        return await step if inspect.isawaitable(step) else step
