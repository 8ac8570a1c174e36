"""`deskhand jobs`"""

import asyncio
import sys
from datetime import timedelta
from typing import Annotated

import typer
from pydantic_core import to_jsonable_python

from deskhand.cli.staff import Staff, age, name_of
from deskhand.cli.terminal import AsJson, DeskFolder, open_desk, print_json, results
from deskhand.core.wiring import utc_now
from deskhand.language.text import printable
from deskhand.office.jobs import Backlog, Job, Jobs


def jobs(
    folder: DeskFolder,
    retry: Annotated[int | None, typer.Option(metavar="ID", help="Try this job now.")] = None,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Try every job that has stopped or is failing.")
    ] = False,
    discard: Annotated[int | None, typer.Option(metavar="ID", help="Forget a job that has stopped.")] = None,
    as_json: AsJson = False,
    staff: Staff = None,
) -> None:
    """Run the jobs that are due, such as mail and payments, and list what is left with the cause."""

    async def work() -> Backlog:
        async with open_desk(folder) as desk:
            post = Jobs(desk, name_of(staff))
            if discard is not None:
                await post.discard(discard)
            if retry is not None:
                await post.retry(retry)
            if retry_failed:
                await post.retry_failed()
            await desk.run_due()
            return await post.unfinished()

    with results():
        backlog = asyncio.run(work())
    for job in backlog.items:
        if as_json:
            print_json(sys.stdout, to_jsonable_python(job))
        else:
            _show(job)
    if more := backlog.total - len(backlog.items):
        print(f"There are {more:,} more.", file=sys.stderr)
    if not (backlog.items or as_json):
        print("No job is waiting.")


def _show(job: Job) -> None:
    about = f": {job.about.name}" if job.about.name else ""
    due = f" (due in {age(max(job.due_at - utc_now(), timedelta(minutes=1)))})" if job.due_at else ""
    print(printable(f"{job.id:>5}  {job.state:<7}  {job.title}{about}{due}"))
    if job.cause:
        print(printable(f"{'':16}{job.cause}"))
