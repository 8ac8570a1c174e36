"""Conversations about articles: whole answers, follow-ups and corrections."""

import pytest
from helpers import Chat, source

from deskhand import Desk, Passage, Source

ARTICLES = {
    "close.md": """---
title: How do I close my membership?
permalink: /help/close/
---
**There are several reasons to close a membership:**

- You are moving to a town in which we have no gym, and cannot travel to any of the others
- You have two memberships under different names, and would like to keep only one of them
- You no longer have the time to train, or a doctor has told you to rest for a long while

## What you give up

Your locker is emptied, your guest passes lapse, and classes that you had booked are offered to others.
Nothing is paid back for the month that has begun, and the joining fee falls due again if you return.

## In the app

1. Open the Profile tab.
2. Choose Leave.
""",
    "guests.md": """# Accepted guest documents

## We accept:

- A driving licence from any state or territory, so long as the photograph on it is still a fair likeness of
  the guest
- A passport from any country, whether as a book or as a card, which the front desk will scan and hand
  straight back
- A student card from a college in the county, together with a letter that shows an address in the present
  term

## We do not accept:

- Library cards, bus passes, bank cards, club cards or anything else that was issued without a check of
  identity
- Photocopies
""",
    "door.md": """# The door will not open

## If you use a fingerprint

Wipe the fingerprint reader and dry your hand, since a wet or cold finger is often refused. After three
refusals the
fingerprint reader shuts you out for 15 minutes. The front desk can record another finger if one is cut or
bandaged.

## If you use a wristband

Hold the wristband flat against the panel until the light turns green, and keep it away from phones and
keys. After three
refusals a wristband is barred for 2 hours. A replacement costs $5, and the front desk can make one while
you wait. Bring the old one with you if you still have it, so that we can recycle it.
""",
    "pin.md": """# Resetting your locker password

1. Open the app on your phone, and choose the Lockers tab at the foot of the first screen that you see.
2. Choose Forgotten, and wait for the message that we send to the address on your membership.
3. Follow the link in the message, which opens the app again at the right place.
4. Enter a new password.
   - It must have 8 characters or more.
5. Choose Save, and try the locker.
""",
    "errors.md": """# Treadmill error codes

| **Code** | **Fix** |
|E101 | Clip the safety cord back on.|
|E202 | Let the motor cool.|
""",
    "branches.md": "# Branches with a sauna\n\nUse the table below to find a sauna.\n\n{% include map %}",
    "cards.md": """# Payment cards

## How to add a card

1. Open the app on your phone, and choose the Wallet tab at the foot of the first screen that you see.
2. Choose Plus, and type the long number from the front and the date on which it runs out.
3. Wait for your bank to agree. Do not remove the old card until the new card shows a green tick.

## How to delete a card

1. Open the app on your phone, and choose the Wallet tab at the foot of the first screen that you see.
2. Swipe the card to the left, and choose Bin. It is gone at once from all of your devices.
""",
    "towels.md": """# Returning a hired towel

## If you have the ticket

1. Put the towel in the blue basket beside the turnstile, folded once so that its tag can be seen from above.
2. Feed the ticket into the slot over the basket, and wait until the machine has counted the towel in.
3. Take your deposit from the tray.

## If you do not have the ticket

1. Carry the towel to reception, and give your surname and the hour at which you came in that day.
2. Sign the ledger, which the manager goes through each evening after the doors have been shut.
3. Collect your deposit on your next visit.
""",
    "app.md": """# Help with the app code

## How to get a new app code

1. Open the app on your phone, and choose the Entry tab at the foot of the first screen that you see.
2. Choose Renew, and wait for the six figures to appear under the picture of the turnstile.

## Code trouble

If you have changed your surname and your bank details and do not remember your app code, you must join
afresh at the front desk. Bring proof of both changes, and allow a quarter of an hour for the forms.
Your classes and your locker are carried over by hand, which the office does on the next working day.
""",
    "booking.md": """# Why was my booking dropped?

## If your booking was dropped before the day

The teacher may be ill, or too few may have put their names down. Your credit is put back at once, and you
are first in line for the same hour of the following week, should you choose to take it.

## If your booking was dropped at the studio

Places are given away five minutes before the start to whoever is standing by. Your credit is kept, unless
the queue at the turnstile was to blame, in which event the manager will restore it. Ask at the front desk
before you leave the building, since the list of those who came in is wiped each night at closing time.
""",
    "pool.md": "# Swimming pool\n\nThe pool is run by AquaCo, who set its timetable and teach the lessons.",
    "mobile.md": "# Changing your phone number\n\nType your new phone number under Profile.",
    "account.md": "# Create an account\n\nChoose Join in the app.",
    "sign-in.md": "# Sign in\n\nChoose Enter in the app.",
}
DOOR = "the door won't open with my finger"
LOCKER = "I forgot my locker password"
CARD = "how do I add a payment card"
GUESTS = "which guest documents do you accept"
CLOSE = "I want to close my membership"
TOWEL = "how do I return a hired towel"


@pytest.fixture
async def chat(embedder, cache):
    settings = {"knowledge": {"base_url": "https://gym.example"}}
    async with Desk(settings, articles=ARTICLES, cache=cache / "answers") as desk:
        yield Chat(desk)


@pytest.mark.parametrize(
    ("messages", "said", "unsaid"),
    [
        (["I want to close my membership"], "2. Choose Leave.", "locker"),
        (["I want to close my membership"], "(https://gym.example/help/close/)", "locker"),
        (["which guest documents do you accept"], "A passport", "Photocopies"),
        (["the treadmill shows E202"], "motor cool", "safety cord"),
        (["which branches have a sauna"], "in the full article", "{%"),
        (["how do I sign up"], "Choose Join", "Choose Enter"),
        (["forgot my locker pw"], "Choose Forgotten", "don't know"),
        # Opposite sections.
        (["is a card accepted as a guest document"], "A student card", "don't know"),
        (["is a card accepted as a guest document"], "Library cards", "don't know"),
        ([TOWEL], "blue basket", "ledger"),
        (["how do I return a towel without the ticket"], "ledger", "don't know"),
        ([TOWEL, "but I lost it"], "ledger", "blue basket"),
        ([CARD, "done. how do I remove the old one"], "choose Bin", "green tick"),
        ([CARD, "no, remove the old card"], "choose Bin", "green tick"),
        # Denials.
        (["I don't want to close my membership, I just want to add a card"], "Choose Plus", "Choose Leave"),
        (["i'm not asking about the locker password. how do i sign in"], "Choose Enter", "Choose Save"),
        (["I don't want my membership any more, just close it"], "membership", "don't know"),
        # Follow-ups.
        (["who runs the swimming pool", "ugh. do they have a phone number"], "don't know", "Profile"),
        (["which branches have a sauna", "so is Leeds on the list or not"], "can't read", "don't know"),
        ([LOCKER, "thanks", "forgot the password of my locker"], "sent above", "Choose Save"),
        ([LOCKER, "how long does it have to be"], "8 characters", "Choose Save"),
        ([LOCKER, "could you reset it for me"], "I can't do that for you", "Choose Save"),
        ([LOCKER, "ok but how"], "sent above", "Choose Save"),
        ([DOOR, "how long do I have to wait"], "15 minutes", "2 hours"),
        (["my wristband won't open the door", "how long do I have to wait"], "2 hours", "15 minutes"),
        (["are photocopies accepted for guests", "what about bus passes?"], "We do not accept:", "passport"),
        ([DOOR, "is there a sauna at any branch?"], "find a sauna", "fingerprint"),
        ([GUESTS, "he only has a photocopy of his, will that do"], "Photocopies", "passport"),
        ([CLOSE, "and the classes i already booked, what becomes of those"], "offered to others", "Leave"),
        ([GUESTS, "how old does he have to be"], "don't know", "Source"),
        ([CLOSE, "can i give it to my brother instead"], "don't know", "Source"),
        # Cases that the customer has not stated.
        (["I can't remember my app code"], "Choose Renew", "afresh"),
        (["I changed my surname and can't remember my app code"], "afresh", "Choose Renew"),
        (["my booking was dropped"], "teacher may be ill", "don't know"),
        (["my booking was dropped"], "standing by", "don't know"),
        (["my booking was dropped at the studio"], "standing by", "teacher may be ill"),
        # Objections.
        ([LOCKER, "never had one of those, only a wristband"], "Hold the wristband", "Choose Save"),
        (
            ["I changed my surname and bank details, app code?", "I do remember the app code"],
            "Source",
            "afresh",
        ),
        ([DOOR, "no my finger was dry, the reader too. how do I add a payment card"], "Choose Plus", "Wipe"),
        # Corrections.
        ([DOOR, "I don't use a fingerprint"], "Hold the wristband", "Wipe"),
        ([DOOR, "no, the band, not the fingerprint reader"], "Hold the wristband", "Wipe"),
        ([DOOR, "what reader?? I don't use one"], "Hold the wristband", "Wipe"),
        ([DOOR, "I meant with the wristband"], "Hold the wristband", "Wipe"),
        ([LOCKER, "I don't need a password, I want to close my membership"], "Choose Leave", "Choose Save"),
        ([DOOR, "wristband instead of fingerprint"], "Hold the wristband", "Wipe"),
    ],
)
async def test_the_reply_is_the_part_that_answers(chat, messages, said, unsaid):
    reply = (await chat(*messages)).reply
    assert said in reply
    assert unsaid not in reply


@pytest.mark.parametrize("text", ["it says error", "I keep getting an error message", "something went wrong"])
async def test_a_fault_with_no_subject_gets_a_question_back(chat, text):
    turn = await chat(text)
    assert (turn.outcome, source(turn)) == ("ask", None)
    assert source(await chat("the treadmill says E101")) == "errors.md"


@pytest.mark.parametrize("text", ["no problem", "not really", "I already have the app"])
async def test_a_remark_is_no_fault(chat, text):
    turn = await chat(LOCKER, text)
    assert turn.outcome != "escalate"
    assert "send me its words" not in turn.reply


async def test_a_detail_that_the_article_lacks_is_not_made_up(chat):
    assert source(await chat(LOCKER, "what's their phone number")) is None


@pytest.mark.parametrize(
    "text", ["no, it's not working", "I don't have the message", "I don't need to reset it anymore"]
)
async def test_a_complaint_is_no_correction(chat, text):
    assert "correction" not in str((await chat(LOCKER, text)).decisions)


class Unsure:
    """Is sure of nothing but a title."""

    TITLES = ("Hiring a towel", "Booking a squash court", "Parking")

    def search(self, question, limit):
        ranked = sorted(self.TITLES, key=lambda title: title != question)
        return [Passage(Source(each, each), "Ask us.", 0.9 if each == question else 0.3) for each in ranked]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("the squash one", "Booking a squash court"),
        ("towels", "Hiring a towel"),
        ("I just wanted the article about courts", "Booking a squash court"),
        ("not the squash one", None),
        ("my towel is torn", None),
    ],
)
async def test_an_offered_title_is_known_by_some_of_its_words(embedder, cache, text, chosen):
    async with Desk({}, articles=Unsure(), cache=cache / "unsure") as desk:
        chat = Chat(desk)
        assert "Parking" not in (await chat("is there a sauna")).reply
        assert source(await chat(text)) == chosen


class Distant:
    def search(self, question, limit):
        likeness = {"Sauna rules": 0.2, "Parking": 0.2, "Steam room": 0.6}
        titles = ["Sauna rules", "Parking"] if "sauna" in question else ["Steam room", "Parking"]
        return [Passage(Source(each, each), "Ask us.", 0.3, likeness[each]) for each in titles]


async def test_an_offered_title_is_near_in_words_or_meaning(embedder, cache):
    async with Desk({}, articles=Distant(), cache=cache / "unsure") as desk:
        for text, title in [("is there a sauna", "Sauna rules"), ("is there a hammam", "Steam room")]:
            reply = (await desk.chat(text, conversation=title.replace(" ", ""))).reply
            assert title in reply
            assert "Parking" not in reply
