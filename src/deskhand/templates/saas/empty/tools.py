"""The business's own tools. Each is a function under `@tool`:

from deskhand import Context, tool

@tool(examples=["pause my plan"], verified=True, confirm="Pause your plan for {months} months?")
def pause_plan(ctx: Context, months: int) -> str:
    ...
"""
