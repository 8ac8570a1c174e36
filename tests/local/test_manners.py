"""What customers say around their requests: impatience, dismissals, and words meant for staff."""

from helpers import Chat, new_tickets

from deskhand import Desk, Inbox

UNKNOWN = "Do you sponsor rowing clubs?"


async def test_a_number_that_is_no_tickets_does_not_ask_for_one(saas):
    for text in ("it gave me error 6001", "what does code 4031 mean", "I keep getting error 500"):
        assert not (await Chat(saas, text)(text)).actions, text
    for text in ("can you check on 1042", "1042", "is ticket 1042 still open"):
        assert "TKT-1042 is open" in (await Chat(saas, text)(text)).reply, text


async def test_words_that_only_sound_like_it_fetch_nobody(saas):
    for text in (
        "cash them all in",
        "what about a coffee machine",
        "burn it all",
        "we are 40 people so which would we need",
        "a washing machine please",
    ):
        assert (await Chat(saas, text)(text)).outcome != "escalate", text
    for text in ("you people are useless", "I don't want to talk to a machine", "not another bot"):
        assert (await Chat(saas, text)(text)).outcome == "escalate", text


async def test_impatience_with_a_question_does_not_drop_the_request(saas):
    chat = Chat(saas, user="C-2002")
    assert (await chat("Pause my plan", "are you kidding me. two months")).outcome == "ask"
    assert (await chat("whatever, yes")).actions[0].status == "done"


async def test_giving_up_is_not_a_second_unanswered_question(saas):
    for text in ("whatever. wrong site i guess", "oh well", "nothing, it's fine"):
        assert (await Chat(saas, text)(UNKNOWN, text)).outcome == "answer", text


async def test_a_question_beside_a_withheld_address_is_answered(saas):
    turn = await Chat(saas)("I want a person", "I'd rather not give my email. How do I reset my password?")
    assert "keep this conversation open" in turn.reply
    assert turn.sources


async def test_after_staff_have_closed_it_thanks_are_taken_and_a_protest_goes_back_to_them(saas, clock):
    inbox = Inbox(saas, "Sam")
    for name in ("thanks", "protest", "later"):
        await Chat(saas, name)("I want a person")
        await inbox.reply(name, "That is mended.")
        await inbox.resolve(name)
    assert "welcome" in (await Chat(saas, "thanks")("thanks Sam!")).reply
    assert (await Chat(saas, "protest")("you closed it without answering??")).outcome == "escalate"
    clock.advance(days=1)
    assert (await Chat(saas, "later")(UNKNOWN)).outcome == "decline"


async def test_a_customer_is_told_when_staff_hand_back(saas):
    await (chat := Chat(saas))("I want a person")
    for _ in range(2):
        await Inbox(saas, "Sam").hand_back("c1")
    [notice] = await chat.said_by("system")
    assert notice.startswith("Sam has left the conversation.")


async def test_a_complaint_about_us_is_not_something_that_the_customer_tried(saas):
    await Chat(saas)("I can't sign in", "You already said that. Get me a person")
    assert "said that" not in new_tickets(saas)[0]["summary"].partition("Latest")[0]


async def test_a_request_made_in_leaving_the_queue_is_served(saas):
    turn = await Chat(saas, user="C-2002")("I want a person", "no I don't need anybody, just pause my plan")
    assert turn.reply == "Okay, I've taken you out of the queue.\n\nHow many months?"


async def test_a_goodbye_in_leaving_the_queue_leaves_staff_nothing_to_do(saas):
    turn = await Chat(saas)("I want a person", "no I dont need a person, bye")
    assert "?" not in turn.reply
    assert await Inbox(saas, "Sam").waiting() == []


async def test_a_no_can_be_taken_back_but_needs_a_new_yes(saas):
    chat = Chat(saas, user="C-2002")
    again = await chat("Pause my plan for 2 months", "wait no", "actually yes do it")
    assert again.actions[0].status == "awaiting_customer"
    assert not (await chat("no", "ok")).actions


async def test_details_given_in_the_queue_are_noted_without_the_place_each_time(saas):
    chat = Chat(saas)
    assert "in the queue" not in (await chat("I want a person", "it happens on my phone")).reply
    assert "in the queue" in (await chat("how long will it be?")).reply


async def test_whoever_asks_how_to_reach_us_is_told(faq):
    assert faq.wiring.settings.contact in (await Chat(faq)("whats ur phone number")).reply


async def test_a_step_that_was_followed_is_not_a_new_emergency(saas):
    turn = await Chat(saas)("the reset email never came", "checked spam")
    assert turn.outcome == "escalate"
    assert new_tickets(saas)[0]["priority"] != "urgent"


async def test_a_no_with_more_behind_it_is_still_a_no(saas):
    turn = await Chat(saas, user="C-2002")(
        "Pause my plan for 2 months", "no dont pause it. I only need my invoices"
    )
    assert "pause" not in turn.reply
    turn = await Chat(saas, "c2", "C-2002")("Pause my plan for 2 months", "NO. I need my invoices")
    assert ("won't go ahead" in turn.reply, bool(turn.sources)) == (True, True)


async def test_ordinary_words_are_taken_as_meant(saas):
    assert "not a person" in (await Chat(saas)("is this a real person or one of those stupid bots")).reply
    assert "can't help" not in (await Chat(saas, "c2")("hot choc for my daughter, smallest you have")).reply
    assert (await Chat(saas, "c3")(UNKNOWN, "nah ill wait. thanks")).outcome == "answer"


async def test_a_yes_to_what_cannot_be_done_in_the_queue_is_answered(embedder, starter):
    async with Desk.open(starter("shop")) as shop:
        turn = await Chat(shop, user="C-1002")("I want a person", "can I return the laptop?", "yes")
    assert "while you're waiting" in turn.reply


RESET = "How do I reset my password?"


async def last_turns(desk, opening, texts):
    return {text: await Chat(desk, f"{opening[-1]} {text}"[:60])(*opening, text) for text in texts}


async def test_a_person_is_accepted_or_turned_down_in_any_words(saas):
    yeses = ("obviously", "yes, because this is urgent", "ya get on with it", "well that was no use. yes")
    for text, turn in (await last_turns(saas, [UNKNOWN], yeses)).items():
        assert turn.outcome == "escalate" and "Of course" in turn.reply, text
    noes = (
        "no ill ring them",
        "no its fine i'll ask at the desk",
        "nah, gotta run",
        "no. sort out the rowing",
    )
    for text, turn in (await last_turns(saas, [UNKNOWN], noes)).items():
        assert turn.outcome != "escalate" and "someone from the team" not in turn.reply, text
    assert (await Chat(saas)(UNKNOWN, f"no. {RESET}")).sources


async def test_leaving_the_queue_does_not_join_it_again(saas):
    for text in ("i said no. cancel that", "forget it. do you sell canoes?"):
        turn = await Chat(saas, text)(UNKNOWN, "Do you sell hats?", text)
        assert "out of the queue" in turn.reply and turn.outcome != "escalate", text


async def test_a_contented_remark_is_no_unanswered_question(saas):
    content = (
        "oh the vpn. that did it, thanks",
        "I see. I will ask him if he wrote it down. thank you",
        "ok great ill give that a go when im home",
        "finally. thanks",
        "sweet, easy enough",
    )
    for text, turn in (await last_turns(saas, [RESET], content)).items():
        assert (turn.outcome, turn.sources) == ("answer", ()), text
    stuck = ("thanks but the link never came", "thanks. do you sponsor rowing clubs", "my phone was stolen")
    for text, turn in (await last_turns(saas, [RESET], stuck)).items():
        assert turn.sources or turn.outcome != "answer", text


async def test_a_customer_who_gives_up_is_not_put_in_the_queue(saas):
    turn = await Chat(saas)(RESET, "you already sent that. forget it")
    assert turn.outcome == "answer" and "couldn't help more" in turn.reply


async def test_staff_see_the_first_problem_behind_a_remark_on_its_answer(saas):
    await Chat(saas)(RESET, "i never got a yellow envelope", "yes")
    assert f"Problem: {RESET} / i never got a yellow envelope." in new_tickets(saas)[0]["summary"]


async def test_what_comes_with_an_address_describes_the_ticket(saas):
    await Chat(saas)("get me a human", "pat@example.com. its about a bulk order for my school")
    (ticket,) = new_tickets(saas)
    assert ticket["contact"] == "pat@example.com"
    assert ticket["summary"].startswith("Problem: its about a bulk order for my school.")


async def test_an_address_that_was_given_earlier_can_be_pointed_at(saas):
    turn = await Chat(saas, "own")(
        "does pat@example.com get the newsletter?", "a human", "same one i gave you"
    )
    assert "will use pat@example.com" in turn.reply
    stolen = Chat(saas, "stolen")
    await stolen("a human, someone changed my email to thief@example.com", "same one")
    assert new_tickets(saas)[-1]["contact"] is None


async def test_the_queue_says_what_it_cannot_answer_and_gives_what_it_can(saas):
    chat = Chat(saas)
    assert "leave that to the team" in (await chat("I want a person", UNKNOWN)).reply
    turn = await chat("I forgot my password")
    assert "added that to ticket" in turn.reply and "While you wait" in turn.reply and turn.sources


async def test_how_long_after_a_ticket_is_about_the_ticket(saas):
    for text in ("ok how long will that take", "when will I hear back?"):
        assert "can't say how long" in (await Chat(saas, text)("I was charged twice", text)).reply, text


async def test_questions_in_between_do_not_use_up_the_tries_at_a_yes(saas):
    chat = Chat(saas, user="C-2002")
    turn = await chat("Pause my plan for two months", RESET, "Do you have an API?", "ok then, get on with it")
    assert "yes or no" in turn.reply
    assert (await chat("meh ok go ahead")).actions[0].status == "done"


async def test_a_visitor_who_cannot_prove_who_they_are_is_offered_a_person(embedder, starter):
    async with Desk.open(starter("shop")) as shop:
        for text in ("i cant get into her email", "i dont have an account", "NO CODE. can someone help me"):
            chat = Chat(shop, text)
            assert "without knowing whose account" in (await chat("refund my order", text)).reply, text
            assert (await chat("yes")).outcome == "escalate"
        turn = await Chat(shop)("refund my order", "i dont want to log in, how long does delivery take?")
        assert turn.sources and "PIN" not in turn.reply


async def test_a_circumstance_is_not_a_second_request(embedder):
    articles = {
        "close.md": "# Close your account\n\n## If you can sign in\n\nPress Close in Settings.\n\n"
        "## If you have lost your phone\n\nAsk to close the account by letter.",
        "phone.md": "# I have lost my phone\n\nUse a backup code to sign in.",
    }
    async with Desk(articles=articles) as desk:
        turn = await Chat(desk)("I want to close my account and I have lost my phone")
    assert len(turn.sources) == 1


async def test_a_question_is_not_drowned_by_the_story_before_it(saas):
    story = "My uncle's allotment flooded and the marrows floated off down the lane."
    assert (await Chat(saas)(f"{story} How do I export my data?")).sources


async def test_an_excuse_after_a_no_is_not_a_question(saas):
    turn = await Chat(saas, user="C-2002")("Pause my plan for two months", "no, gotta dash")
    assert turn.reply == "Okay, I won't go ahead with that."


async def test_a_furious_customer_gets_a_person_and_the_article_too(saas):
    turn = await Chat(saas)("This is a fucking joke. How do I reset my password?")
    assert turn.outcome == "escalate" and turn.sources and "While you wait" in turn.reply
    assert turn.reply.endswith("if you've left by then?")


async def test_a_goodbye_ends_it_whatever_comes_before(saas):
    assert "Take care" in (await Chat(saas)(UNKNOWN, "no i was just moaning. bye")).reply


async def test_a_request_that_runs_on_from_leaving_the_queue_is_served(saas):
    chat = Chat(saas, user="C-2002")
    turn = await chat("I want a person", "no i dont want a person I want to pause my plan for two months")
    assert "out of the queue" in turn.reply and turn.actions[-1].tool == "pause_plan"
    assert (await chat("lovely, YES like i just said")).actions[0].status == "done"


async def test_an_offer_is_accepted_by_a_yes_with_a_question(embedder, starter):
    async with Desk.open(starter("shop")) as shop:
        chat = Chat(shop, user="C-1003")
        assert (await chat("my keyboard is too loud")).reply.endswith("Would you like the refund?")
        turn = await chat("yes. where do I send it")
        assert [(each.tool, each.status) for each in turn.actions] == [("refund_order", "awaiting_customer")]
        assert "Shall I refund" in (await chat("where is my refund?")).reply
        assert (await chat("yes")).actions[0].status == "pending"


async def test_a_wish_after_a_no_is_not_taken_for_a_goodbye(saas):
    assert (
        "anything else" not in (await Chat(saas)(UNKNOWN, "no i just want to enter our boat instead")).reply
    )


async def test_asking_whether_something_is_still_possible_is_no_complaint(saas):
    assert (await Chat(saas)(RESET, "ok cool. can I still get a canoe at 5:45?")).outcome != "escalate"


async def test_a_short_article_on_many_subjects_is_not_sent_whole(embedder):
    sections = {
        "Returning an item": "You can return most items within 30 days.",
        "Refunds": "We refund your card within a week.",
        "Delivery times": "Delivery takes three days.",
        "Where we ship": "We ship within the United States only, and not abroad.",
    }
    text = "# Returns and shipping\n" + "".join(f"\n## {name}\n{said}\n" for name, said in sections.items())
    async with Desk(articles={"policy.md": text}) as desk:
        reply = (await Chat(desk)("do you ship abroad?")).reply
    assert "United States" in reply and "30 days" not in reply


async def test_no_reply_is_promised_on_a_ticket_that_was_only_looked_up(saas):
    assert "will reply here" not in (await Chat(saas)("check ticket 1042", "how long will that take?")).reply


async def test_an_address_that_a_thief_has_put_on_the_account_is_not_written_to(saas):
    await Chat(saas)(
        "I want a person", "thief@example.com, someone switched my login over to that last night"
    )
    assert new_tickets(saas)[0]["contact"] is None
