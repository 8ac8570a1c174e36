"""What an API key may do."""

from fastapi import APIRouter, Depends

from deskhand.web.api.staff import (
    approvals,
    articles,
    channels,
    drafts,
    food_orders,
    inbox,
    insight,
    jobs,
    kitchen,
    privacy,
    records,
    refunds,
    replies,
    team,
    tickets,
    triage,
)
from deskhand.web.api.staff.keys import admin_key, key_holder

_FOR_ANY_KEY: list[APIRouter] = [
    records.router,
    articles.router,
    triage.router,
    inbox.router,
    drafts.router,
    tickets.router,
    replies.router,
    approvals.router,
    refunds.router,
    food_orders.router,
    kitchen.router,
    insight.router,
    jobs.router,
]
_FOR_ADMINS: list[APIRouter] = [team.router, channels.router, privacy.router]

# Demanded here, so that no route can forget to.
router = APIRouter(dependencies=[Depends(key_holder)])
for _routes in _FOR_ANY_KEY:
    router.include_router(_routes)
for _routes in _FOR_ADMINS:
    router.include_router(_routes, dependencies=[Depends(admin_key)])
