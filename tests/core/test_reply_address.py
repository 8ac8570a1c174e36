"""Staff's replies go to an address that the customer offers, and never to one that they only mention."""

import pytest
from helpers import Chat, new_tickets

from deskhand import Handoff, Reply

ADDRESS = "bob@example.com"
MENTIONS = [
    "can you also check if my friend {} got his gift?",
    "where is order 2001? {}",
    "it was for {}",
    "my friend, {}, never got it",
    "{} never got the gift",
    "I tried to write to {}",
    "write to {} about his gift",
    "email me when {} has it",
    "my email is not {}",
    "Someone changed my email, {}",
    "{}. somebody changed my email to that",
    "el regalo era para {}",
    "le cadeau était pour {}",
]
OFFERS = [
    "{}",
    "sorry, typo: it's {}",
    "can you use {} instead please?",
    "please reply to {}",
    "I was charged twice. Why? Reply to {}",
    "I have to go to a meeting soon so you can reach me at {}",
    "I'm leaving now, my work email is {}",
]
ANSWERS = [
    "Bob Smith {}",
    "{} and hurry up",
    "{}, it's about my order from May",
    "the lamp is broken, {}",
    "mi correo es {}",
    "vous pouvez me joindre à {}",
]


async def after(scripted, *messages):
    desk = scripted(Handoff(), Reply("Noted."), Reply("Noted."))
    turn = await Chat(desk)("a person", *(each.format(ADDRESS) for each in messages))
    return new_tickets(desk)[0]["contact"], ADDRESS in turn.reply


@pytest.mark.parametrize("message", MENTIONS)
async def test_a_mentioned_address_is_no_answer(scripted, message):
    assert await after(scripted, message) == (None, False)


@pytest.mark.parametrize("message", [*MENTIONS, "the lamp is broken, {}", "{}, he never got it"])
async def test_a_mentioned_address_does_not_replace_the_customers(scripted, message):
    assert await after(scripted, "zoe@example.com", message) == ("zoe@example.com", False)


@pytest.mark.parametrize("message", [*OFFERS, *ANSWERS])
async def test_an_answer_is_taken_and_said_back(scripted, message):
    assert await after(scripted, message) == (ADDRESS, True)


@pytest.mark.parametrize("message", OFFERS)
async def test_the_customer_can_give_another(scripted, message):
    assert await after(scripted, "zoe@example.com", message) == (ADDRESS, True)


@pytest.mark.parametrize("message", ["drop me a line at {}", "go with {}", "it was for {}"])
async def test_what_may_be_an_answer_is_taken_only_after_a_yes(scripted, message):
    assert await after(scripted, message, "yes") == (ADDRESS, True)


@pytest.mark.parametrize("replies", [["no"], ["no", "yes"], ["hurry up", "yes"]])
async def test_a_doubted_address_lapses_without_that_yes(scripted, replies):
    assert await after(scripted, "it was for {}", *replies) == (None, False)
