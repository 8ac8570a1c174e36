"""The local brain with tools that it has never seen."""

from datetime import date
from typing import Annotated, Literal

import pytest
from helpers import Chat, source, statuses

from deskhand import Context, Desk, OneOf, Read, tool


@tool(examples=["book a bike", "I want to rent a bicycle"], confirm="Book {bikes} {kind} for {day}?")
def book_bike(kind: Literal["city", "mountain"], bikes: int, day: date) -> str:
    """Book bicycles."""
    return "Booked."


@tool(examples=["is the station open", "how busy is the station"])
async def check_station(
    station: Annotated[str, OneOf(lambda ctx: ["Harbour", "Old Town", "Airport"])],
) -> str:
    """Check a station."""
    return f"{station} is quiet."


def lock_colour(ctx: Context, text: str):
    return next((colour for colour in ("red", "blue") if colour in text), None)


@tool(examples=["how do I open the lock", "unlock the lock"])
def unlock(colour: Annotated[str, Read(lock_colour)]) -> dict:
    """Explain a lock."""
    return {"lock": colour, "turn": "left"}


@tool(examples=["schedule a repair", "my bike needs mending"], confirm="Repair at {moment}?")
def book_repair(moment: str) -> str:
    """Arrange a repair."""
    return "Arranged."


@pytest.fixture
async def chat(embedder, cache, clock):
    articles = {"helmets.md": "# Helmets\n\nA helmet is included with every rental, free of charge."}
    async with Desk(
        tools=[book_bike, check_station, unlock], articles=articles, cache=cache / "model", clock=clock
    ) as desk:
        yield Chat(desk)


async def test_arguments_are_filled_by_type(chat):
    turn = await chat("can I rent two mountain bikes for tomorrow?")
    assert turn.actions[0].arguments == {"kind": "mountain", "bikes": 2, "day": "2027-03-04"}


@pytest.mark.parametrize("text", ["no, 2 is too many", "no one told me the price"])
async def test_a_no_with_no_new_number_changes_nothing(chat, text):
    read_back = await chat("book 2 city bikes for tomorrow")
    turn = await chat(text)
    assert "Book 1" not in turn.reply
    actions = [*read_back.actions, *turn.actions, *(await chat("yes")).actions]
    assert {each.arguments["bikes"] for each in actions} == {2}


async def test_a_choice_is_read_after_on_unless_it_is_the_one_they_have(chat):
    assert (await chat("I want to rent a bicycle, I'm on mountain")).reply.endswith("city or mountain?")
    turn = await Chat(chat.desk, "c2")("I want to rent a bicycle and ride on the mountain")
    assert turn.reply.endswith("How many bikes?")


async def test_what_is_missing_is_asked_for(chat):
    assert (await chat("I'd like to rent a bicycle")).reply.endswith("city or mountain?")
    assert (await chat("the second one")).reply == "How many bikes?"
    assert (await chat("three", "on Friday")).reply == "Book 3 mountain for 2027-03-05?"
    assert statuses(await chat("yes")) == [("book_bike", "done")]


@pytest.mark.parametrize(
    ("correction", "read_back"),
    [
        ("actually make it 4", "4 city"),
        ("no, 3 bikes", "3 city"),
        ("No. Three", "3 city"),
        ("oh wait no, 4", "4 city"),
        ("no 3 bikes", "3 city"),
        ("no, not 2, 5", "5 city"),
        ("no, mountain", "2 mountain"),
        ("I'm on city now, make it mountain", "2 mountain"),
        ("yes but mountain, not city", "2 mountain"),
    ],
)
async def test_a_correction_is_read_back(chat, correction, read_back):
    turn = await chat("book 2 city bikes for tomorrow", correction)
    assert turn.reply.endswith(f"Book {read_back} for 2027-03-04?")


@pytest.mark.parametrize("text", ["never mind", "cancel that", "I've changed my mind"])
async def test_cancelling_drops_the_call(chat, text):
    assert (await chat("book a bike", text)).outcome == "answer"
    assert statuses(await chat("mountain")) != [("book_bike", "awaiting_customer")]


async def test_a_digression_is_answered_and_the_question_repeated(chat):
    turn = await chat("book a city bike for tomorrow", "wait, is a helmet included?")
    assert source(turn) == "helmets.md"
    assert turn.reply.endswith("How many bikes?")


async def test_a_look_up_can_be_varied(chat):
    assert (await chat("how busy is the harbour station?")).reply.endswith("Harbour is quiet.")
    assert (await chat("and the airport?")).reply == "Airport is quiet."


async def test_a_tools_own_parser_fills_an_argument_and_plain_data_is_listed(chat):
    assert (await chat("how do I open the blue lock")).reply.endswith("- Lock: blue\n- Turn: left")


async def test_it_stops_asking_a_question_that_gets_no_answer(chat):
    await chat("book a city bike for tomorrow")
    replies = [(await chat("hmm")).reply for _ in range(3)]
    assert len(set(replies)) == 3
    assert "person" in replies[-1]


async def test_say_that_again(chat):
    assert "free of charge" in (await chat("are helmets included?", "sorry, say that again")).reply


@pytest.mark.parametrize(
    "message", ["don't book a bike, I only need a helmet", "what happens if I book a bike?"]
)
async def test_forbidding_or_wondering_starts_nothing(chat, message):
    assert (await chat(message)).actions == ()


async def test_another_request_drops_a_read_back_and_says_so(chat):
    turn = await chat("book two city bikes for tomorrow", "unlock the red lock")
    assert "haven't gone ahead" in turn.reply
    assert (await chat("yes")).actions == ()


async def test_a_customer_who_does_not_know_is_offered_a_person(chat):
    assert "person" in (await chat("book a city bike for tomorrow", "I don't know")).reply


async def test_a_date_and_time_that_was_asked_for_is_no_tickets_number(embedder, cache, clock):
    async with Desk(tools=[book_repair, book_bike], cache=cache / "model", clock=clock) as desk:
        for at, moment in enumerate(["2027-03-05 09:00", "5 March 2027, 0900"]):
            assert (await Chat(desk, f"c{at}")("schedule a repair", moment)).reply == f"Repair at {moment}?"
        turn = await Chat(desk, "day")("book two city bikes", "2027-03-05 09:00")
        assert turn.reply == "Book 2 city for 2027-03-05?"
        turn = await Chat(desk, "ticket")("schedule a repair", "what's the status of ticket 2027?")
        assert turn.actions[0].tool == "look_up_ticket"


async def test_several_choices_are_taken_in_turn(chat):
    turn = await chat("is the station open", "the first and the third")
    assert turn.reply == "Harbour is quiet.\n\nAirport is quiet."


async def test_a_call_that_the_customer_disowns_is_dropped(chat):
    assert (
        "won't go ahead" in (await chat("I'd like to rent a bicycle", "I didn't ask to book anything")).reply
    )
