"""Somebody else's server that takes webhooks, and a desk whose jobs a test can watch."""

from sqlalchemy import select
from standardwebhooks import Webhook
from standins.server import Answer, StandIn

from deskhand.store.schema import jobs

SECRET = "whsec_ZXhhbXBsZS1rZXktZm9yLXRlc3RzLW9ubHktMDAwMDE="


class Receiver(StandIn):
    """`taken` has the requests that it answered with a 2xx."""

    def __init__(self):
        super().__init__()
        self.taken = []

    def answer(self, request):
        self.taken.append(request)
        return Answer(204)

    def events(self, prefix="", secret=SECRET):
        """As the specification's own library reads them."""
        read = [Webhook(secret).verify(each.body, dict(each.headers)) for each in self.taken]
        return [event for event in read if event["type"].startswith(prefix)]

    def types(self, prefix=""):
        return [event["type"] for event in self.events(prefix)]


def causes(desk):
    """Why jobs have failed, each with whether it will be tried again."""
    with desk.wiring.database.reading() as db:
        failed = db.execute(select(jobs).where(jobs.c.last_error.is_not(None)).order_by(jobs.c.id))
        return [(job.last_error, job.due_at is not None) for job in failed]


def backlog(desk):
    with desk.wiring.database.reading() as db:
        return list(db.scalars(select(jobs.c.kind).order_by(jobs.c.id)))


async def retry_failed(desk):
    with desk.wiring.database.writing() as db:
        db.execute(jobs.update().where(jobs.c.due_at.is_(None)), {"due_at": desk.wiring.clock()})
    await desk.run_due()
