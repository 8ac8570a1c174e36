"""Staff seeing, retrying and discarding jobs."""

import asyncio
from datetime import timedelta

import pytest
from helpers import Chat, Clock, Obedient, json_lines, records, run
from sites import MARKUP, PHONE, barriers, expect, words

from deskhand import Desk, InputError, Refused, Unavailable
from deskhand.core import jobs
from deskhand.office import pulse
from deskhand.office.jobs import Jobs, troubles
from deskhand.office.starters import create


def add(desk, kind, record="1", *faults):
    """Queues a job that raises each fault in turn. Gives a list that grows with each try."""
    tries = []

    async def handle(wiring, record):
        tries.append(record)
        if len(tries) <= len(faults):
            raise faults[len(tries) - 1]

    desk.wiring.handlers[kind] = handle
    with desk.wiring.database.writing() as db:
        jobs.add(db, kind, record, desk.wiring.clock())
    return tries


async def listed(desk):
    return [(job.title, job.state, job.cause) for job in (await Jobs(desk, "Sam").unfinished()).items]


def counted(desk):
    with desk.wiring.database.reading() as db:
        return pulse.take(db, desk.wiring, "Sam").counts["jobs"]


async def test_failures_are_listed_with_their_cause_and_counted_once_they_last(scripted, clock):
    desk = scripted()
    add(desk, "shopify_cancel", "1", *[Unavailable("Shopify answered 503.")] * 3)
    add(desk, "webhook:crm", "1", Refused("crm answered 410."))
    add(desk, "help_desk", "round", jobs.Later(timedelta(days=1)))
    await desk.run_due()
    assert await listed(desk) == [
        ("Send a webhook to crm", "stopped", "crm answered 410."),
        ("Shopify cancel", "failing", "Shopify answered 503."),
    ]
    for _ in range(2):
        assert counted(desk) == 1
        clock.advance(hours=1)
        await desk.run_due()
    assert counted(desk) == 2
    assert [remark.text for remark in troubles(desk.wiring)] == [
        "1 of kind shopify_cancel being retried: Shopify answered 503.",
        "1 of kind webhook:crm given up: crm answered 410.",
    ]
    assert await Jobs(desk, "Sam").retry_failed() == 2
    await desk.run_due()
    assert (await listed(desk), counted(desk)) == ([], 0)


async def test_a_running_job_is_left_alone_until_its_lease_ends(scripted, clock):
    desk, started, released = scripted(), asyncio.Event(), asyncio.Event()
    staff = Jobs(desk, "Sam")
    add(desk, "slack", "1", Unavailable("Down."))
    await desk.run_due()
    await staff.retry(1)

    async def hang(wiring, record):
        started.set()
        await released.wait()

    desk.wiring.handlers["slack"] = hang
    working = asyncio.create_task(desk.run_due())
    await started.wait()
    for step in (staff.retry, staff.discard):
        with pytest.raises(InputError, match=r"running|stopped"):
            await step(1)
    assert (await staff.retry_failed(), await listed(desk)) == (0, [("Post to Slack", "running", "Down.")])
    clock.advance(minutes=5)
    assert await listed(desk) == [("Post to Slack", "failing", "It was cut off, as by a restart.")]
    released.set()
    await working


async def test_a_refunds_job_names_its_order_and_cannot_be_discarded(open_shop):
    class Down:
        def refund(self, refund):
            raise Unavailable("Down.")

    desk = open_shop(payments=Down())
    await Chat(desk, user="C-1004")("cancel_order order=5008", "yes")
    await desk.run_due()
    del desk.wiring.handlers["payment"]
    [job] = (await Jobs(desk, "Sam").unfinished()).items
    assert (job.about.name, job.about.conversation, job.state) == ("ORD-5008", "c1", "stopped")
    with pytest.raises(InputError, match="never a refund"):
        await Jobs(desk, "Sam").discard(job.id)


def test_the_command_lists_and_discards_what_nothing_can_do(tmp_path):
    create(tmp_path, "faq")
    desk = Desk.open(tmp_path)
    add(desk, "webhook:gone")
    desk.wiring.database.close()
    [job] = json_lines(run("jobs", tmp_path, "--json"))
    assert (job["kind"], job["state"]) == ("webhook:gone", "stopped")
    assert "no longer set up" in run("jobs", tmp_path, "--retry", job["id"], code=1).stderr
    assert run("jobs", tmp_path, "--discard", job["id"]).stdout == "No job is waiting.\n"


def test_a_key_and_the_console_retry_and_discard(site, tab):
    served = site("shop", brain=Obedient(), clock=Clock())
    tries = add(served.desk, "slack", "ticket.created:TKT-1001", *[Refused(MARKUP)] * 2)
    add(served.desk, "letter", "1", Refused("No such mailbox."))
    served.run(served.desk.run_due())
    api = served.with_key(role="agent")
    slack, _ = api.get("/api/v1/jobs").json()["items"]
    assert (slack["cause"], slack["attempts"]) == (MARKUP, 1)
    assert [api.post(f"/api/v1/jobs/{which}/retry").status_code for which in (1, 99, 10**30)] == [
        204,
        404,
        404,
    ]
    served.run(served.desk.run_due())
    assert MARKUP in words(served.staff().get("/staff/jobs"))

    page = served.sign_in(tab(**PHONE))
    expect(page.locator("[data-count=jobs]")).to_have_text("2")
    page.get_by_role("link", name="Jobs").click()
    expect(page.get_by_text("No such mailbox.")).to_be_visible()
    assert barriers(page) == []
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("#discard-2").press("Enter")
    expect(page.get_by_text("No such mailbox.")).to_be_hidden()
    page.locator("#retry-1").press("Enter")
    expect(page.get_by_text("No job is waiting")).to_be_visible()
    assert len(tries) == 3
    changes = [(row["event"], row["actor"]) for row in records(served.desk, "audit") if "job" in row["event"]]
    assert changes == [
        ("job_retried", "staff:crm"),
        ("job_discarded", "staff:Sam"),
        ("job_retried", "staff:Sam"),
    ]
