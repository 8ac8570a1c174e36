import pytest
from sites import PASSWORD

from deskhand.office import signing_in
from deskhand.office.signing_in import TooManyTries, WrongPassword, sign_in
from deskhand.office.team import Team


@pytest.fixture
async def guess(open_shop, monkeypatch):
    """Makes wrong tries through one desk, and gives a second on the same database."""
    first, real = open_shop(), signing_in.matches
    await Team(first, "owner").add("Sam", PASSWORD)
    monkeypatch.setattr(signing_in, "matches", lambda stored, given: given != "wrong" and real(stored, given))

    async def wrongly(tries):
        for name, address in tries:
            with pytest.raises((WrongPassword, TooManyTries)):
                await sign_in(first.wiring, name, "wrong", address)
        return open_shop()

    return wrongly


async def test_one_address_cannot_lock_a_colleague_out_elsewhere(guess):
    desk = await guess([("Sam", "stranger")] * 60)
    with pytest.raises(TooManyTries):
        await sign_in(desk.wiring, "Sam", PASSWORD, "stranger")
    assert await sign_in(desk.wiring, "Sam", PASSWORD, "office")


async def test_one_address_cannot_try_many_names(guess):
    desk = await guess((f"name {each}", "stranger") for each in range(30))
    with pytest.raises(TooManyTries):
        await sign_in(desk.wiring, "Sam", PASSWORD, "stranger")


async def test_many_addresses_lock_a_name_but_not_where_it_last_signed_in(guess):
    await sign_in((await guess([])).wiring, "Sam", PASSWORD, "office")
    desk = await guess(("Sam", f"stranger {each}") for each in range(40))
    with pytest.raises(TooManyTries):
        await sign_in(desk.wiring, "Sam", PASSWORD, "home")
    assert await sign_in(desk.wiring, "Sam", PASSWORD, "office")
    await Team(desk, "owner").set_password("Sam", "another long password")
    assert await sign_in(desk.wiring, "Sam", "another long password", "home")
