import asyncio
import logging

import pytest
from helpers import Chat, mailed_codes, mails, records, statuses

from deskhand import Customer, InputError
from deskhand.core.identity import proof

HISTORY = "order_history"


def is_verified(turn):
    return "You're verified" in turn.reply


async def get_code(desk, chat, folder, address="john@example.com"):
    await chat(HISTORY, address)
    await desk.run_due()
    return mailed_codes(folder)[-1]


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


@pytest.mark.parametrize(
    "messages",
    [
        ["John Doe 1234"],
        ["john doe, 1234"],
        ["1234 John Doe"],
        ["My name is John Doe and my PIN is 1234."],
        ["Name: JOHN DOE\nPIN:1234"],
        ["it's John Doe here, 1234 is my pin"],
        ["JOHN@example.com / 1234"],
        ["John Doe", "1 2 3 4"],
        ["john@example.com", "pin 1234"],
        ["John Doe 4321", "sorry, 1234"],
    ],
)
async def test_a_pin_verifies_and_the_request_resumes(open_shop, messages):
    chat = Chat(open_shop())
    assert "Laptop" not in (await chat(HISTORY)).reply
    turn = await chat(*messages)
    assert statuses(turn) == [(HISTORY, "done")]
    assert "Laptop" in turn.reply
    assert not any(map(str.isdigit, "".join(await chat.said_by("customer"))))


@pytest.mark.parametrize(
    "message",
    [
        "John Doe 1234",
        "hi, I'm john doe, pin 1234",
        "john@example.com 1234",
        "This is John Doe, 1234.",
        "im john doe 1234 show my orders",
        "1234, John Doe",
        "Doe John 1234",
    ],
)
async def test_a_volunteered_pin_is_lifted_and_checked(open_shop, message):
    chat = Chat(open_shop())
    assert is_verified(await chat(message))
    assert "1234" not in (await chat.said_by("customer"))[0]


async def test_a_pin_is_lifted_while_another_number_is_awaited(open_shop):
    chat = Chat(open_shop())
    assert is_verified(await chat("look_up_ticket ticket=77", "John Doe 1234"))
    assert "1234" not in (await chat.said_by("customer"))[-1]


@pytest.mark.parametrize("unasked", ["John Doe 9999", "9999"])
@pytest.mark.parametrize("wish", [HISTORY, "order_status order=5003"])
async def test_a_failed_proof_that_came_unasked_costs_the_next_request_nothing(open_shop, unasked, wish):
    turn = await Chat(open_shop())(unasked, wish, "John Doe 1234")
    assert statuses(turn) == [(wish.split()[0], "done")]


async def test_the_brain_sees_only_the_request_that_came_with_a_pin(open_shop):
    turn = await Chat(open_shop())("I'm Jane Smith, PIN 5678. order_status order=keyboard")
    assert statuses(turn) == [("order_status", "done")]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Cher", "cher"),
        ("Will May", "will may"),
        ("Jan van der Berg", "Jan van der Berg"),
        ("Zoë Müller-Ødegård", "zoe muller-Ødegard"),
        ("Siobhán O'Brien", "Siobhan O’Brien"),
        ("Mary John Doe", "Mary John Doe"),
        ("王小明", "王小明"),
    ],
)
async def test_every_kind_of_name_works(open_shop, name, typed):
    desk = open_shop()
    await desk.save_customer(Customer("X", name))
    await desk.set_pin("X", "0071")
    assert f"{name}. You're verified" in (await Chat(desk)(HISTORY, f"{typed} 0071")).reply


async def test_namesakes_are_told_apart_by_their_pins_unless_they_share_one(open_shop):
    desk = open_shop()
    await desk.save_customer(Customer("X", "John Doe", "other@example.com"))
    await desk.set_pin("X", "9999")
    assert "Laptop" in (await Chat(desk, "a")(HISTORY, "John Doe 1234")).reply
    assert "any orders" in (await Chat(desk, "b")(HISTORY, "John Doe 9999")).reply
    await desk.set_pin("X", "1234")
    assert not is_verified(await Chat(desk, "c")(HISTORY, "John Doe 1234"))
    assert is_verified(await Chat(desk, "c")("john@example.com 1234"))


async def test_an_earlier_name_does_not_stand_in_for_a_new_one(open_shop):
    assert not is_verified(await Chat(open_shop())(HISTORY, "John Doe 9999", "Jim Nobody 1234"))


@pytest.mark.parametrize(
    ("known", "unknown"), [("John Doe 0000", "Jim Roe 0000"), ("john@example.com", "jim@example.com")]
)
async def test_known_and_unknown_get_the_same_replies_for_the_same_work(
    open_shop, monkeypatch, known, unknown
):
    desk, hashed, real = open_shop(), [], proof.matches
    monkeypatch.setattr(proof, "matches", lambda *given: hashed.append(1) or real(*given))

    async def attempt(claim):
        hashed.clear()
        chat = Chat(desk, claim)
        return [(await chat(each)).reply for each in [HISTORY, *[claim] * 6, "000000"]], len(hashed)

    assert await attempt(known) == await attempt(unknown)


async def test_wrong_pins_lock_across_conversations_and_leave_other_ways_open(open_shop, clock, tmp_path):
    desk = open_shop()
    for number in range(5):
        await Chat(desk, f"guess-{number}")(f"John Doe 000{number}")
    assert "locked" in (await Chat(open_shop(), "same")("John Doe 1234")).reply
    assert not is_verified(await Chat(desk, "reworded")("john@example.com 1234"))
    assert is_verified(await Chat(desk, "other")("Jane Smith 5678"))
    assert (await Chat(desk, "same")("person")).outcome == "escalate"
    by_code = Chat(desk, "code")
    assert is_verified(await by_code(await get_code(desk, by_code, tmp_path)))
    clock.advance(minutes=31)
    assert is_verified(await Chat(desk, "later")("John Doe 1234"))


async def test_guesses_made_at_once_are_all_counted(open_shop):
    desk = open_shop()
    turns = await asyncio.gather(*(Chat(desk, f"c{n}")(f"John Doe 00{n:02}") for n in range(9)))
    assert sum("locked" in turn.reply for turn in turns) == 4


async def test_a_day_has_only_so_many_guesses(open_shop, clock):
    desk = open_shop(identity={"pin_tries": 1})
    for number in range(3):
        await Chat(desk, f"c{number}")("John Doe 0000")
        clock.advance(hours=1)
    assert not is_verified(await Chat(desk)("John Doe 1234"))


async def test_verification_lasts_thirty_idle_minutes(open_shop, clock):
    chat = Chat(open_shop())
    await chat("John Doe 1234")
    for _ in range(2):
        clock.advance(minutes=29)
        assert "Laptop" in (await chat(HISTORY)).reply
    clock.advance(minutes=31)
    assert "Laptop" not in (await chat(HISTORY)).reply


async def test_a_code_verifies_once_and_only_where_it_was_asked_for(open_shop, tmp_path, clock):
    desk = open_shop()
    chat = Chat(desk)
    code = await get_code(desk, chat, tmp_path)
    assert mails(tmp_path)[0]["To"] == "john@example.com"
    assert not is_verified(await Chat(desk, "other")(HISTORY, code))
    assert "Laptop" in (await chat(f"the code is {code[:3]} {code[3:]}")).reply
    clock.advance(minutes=31)
    assert not is_verified(await chat(HISTORY, code))


async def test_a_code_has_three_tries(open_shop, tmp_path):
    desk = open_shop()
    chat = Chat(desk)
    code = await get_code(desk, chat, tmp_path)
    assert "too often" in (await chat(*[other_than(code)] * 3, code)).reply
    await chat("send a new code")
    await desk.run_due()
    fresh = mailed_codes(tmp_path)[-1]
    assert "Laptop" in (await chat(other_than(fresh), other_than(fresh), fresh)).reply


async def test_a_code_lasts_ten_minutes(open_shop, tmp_path, clock):
    desk = open_shop()
    code = await get_code(desk, Chat(desk), tmp_path)
    clock.advance(minutes=11)
    assert "expired" in (await Chat(desk)(code)).reply


async def test_fresh_codes_are_capped_and_none_goes_to_a_stranger(open_shop, tmp_path):
    desk = open_shop()
    for number in range(6):
        await Chat(desk, f"c{number}")(HISTORY, "john@example.com")
        await Chat(desk, f"s{number}")(HISTORY, "stranger@example.com")
        await desk.run_due()
    assert [mail["To"] for mail in mails(tmp_path)] == ["john@example.com"] * 3


async def test_without_a_mail_server_nothing_is_said_to_be_sent(open_shop):
    reply = (await Chat(open_shop())(HISTORY, "john@example.com")).reply
    assert "outbox" in reply
    assert not any(words in reply for words in ("sent", "on its way", "e-mailed"))


async def test_secrets_reach_no_file_or_log(open_shop, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    desk, pin = open_shop(), "73519046"
    await desk.set_pin("C-1004", pin)
    chat = Chat(desk)
    await chat("refund_order order=camera", f"maria jose oneill {pin}")
    await desk.run_due()
    code = mailed_codes(tmp_path)[0]
    await chat(code, "yes", f"my pin is {pin} and my card is 4111 1111 1111 1111", "person")
    await desk.run_due()
    assert len(records(desk, "refunds")) == 1
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    holders = [sum(secret.encode() in data for data in files) for secret in (pin, "4111 1111", code)]
    assert holders == [0, 0, 1]
    assert pin not in caplog.text
    assert code not in caplog.text


@pytest.mark.parametrize(
    "secret",
    [
        "4111111111111111",
        "5555-5555-5555-4444",
        "3782 822463 10005",
        "sk-ant-" + "a1" * 12,
        "password is hunter2!x",
        "cvv 737",
    ],
)
async def test_cards_and_keys_are_lifted(open_shop, secret):
    chat = Chat(open_shop())
    assert "removed" in (await chat(f"order 5001 {secret} 12/27")).reply
    stored = (await chat.said_by("customer"))[0]
    assert stored.startswith("order 5001 ")
    assert secret[-3:] not in stored


@pytest.mark.parametrize(
    "text",
    [
        "order 5001 and ORD-5002, #5003",
        "tracking 9400111899223197428490 or 1Z999AA10123456784",
        "item 4006381333931 and 4222222222222",
        "tracking number 378282246310005",
        "my password is wrong",
        "error code 500123 since 2024",
        "I paid $1200 on 12/11/2026",
        "priya@example.com 5001",
    ],
)
async def test_other_numbers_survive(open_shop, text):
    chat = Chat(open_shop())
    await chat(text)
    assert await chat.said_by("customer") == [text]


async def test_one_proof_delivered_three_times_counts_once(open_shop):
    chat = Chat(open_shop(identity={"pin_tries": 2}))
    for _ in range(3):
        await chat("John Doe 0000", key="k")
    assert is_verified(await chat("John Doe 1234"))


async def test_a_signed_in_caller_cannot_become_somebody_else(open_shop):
    turn = await Chat(open_shop(), user="C-1001")("Jane Smith, PIN 5678", HISTORY)
    assert "Widget" in turn.reply
    assert "Keyboard" not in turn.reply


async def test_a_second_customer_does_not_inherit_a_read_back(open_shop):
    desk = open_shop()
    turn = await Chat(desk)("John Doe 1234", "close_account", "Jane Smith, PIN 5678", "yes")
    assert statuses(turn) == []
    assert "confirmed" not in [row["event"] for row in records(desk, "audit")]


async def test_a_pin_is_lifted_from_among_words_about_an_order(open_shop):
    chat = Chat(open_shop())
    assert is_verified(await chat(HISTORY, "john doe 1234 the order was last week"))


async def test_a_pin_that_is_not_needed_is_lifted_all_the_same(open_shop):
    chat = Chat(open_shop(), user="C-1002")
    assert "no need" in (await chat("John Doe, 1234")).reply
    assert await chat.said_by("customer") == ["John Doe, [PIN]"]


async def test_a_pin_must_be_digits(open_shop):
    with pytest.raises(InputError, match="4 to 8 digits"):
        await open_shop().set_pin("C-1001", "12")


@pytest.mark.parametrize(
    "messages",
    [
        ["my pin is either 1234 or 4321, i'm john doe"],
        ["I'm John Doe and the number you gave me for security is 1234"],
        [HISTORY, "JohnDoe1234"],
        [HISTORY, "person", "oh the code came 518255"],
    ],
)
async def test_secrets_are_lifted_however_they_come(open_shop, messages):
    chat = Chat(open_shop())
    await chat(*messages)
    assert not any(map(str.isdigit, "".join(await chat.said_by("customer"))))


@pytest.mark.parametrize(
    "messages", [["John Doe 1243", "oops i meant 1234"], ["John Doe, pin one two three four"]]
)
async def test_a_pin_may_be_corrected_or_spelt_out(open_shop, messages):
    assert is_verified(await Chat(open_shop())(*messages))
