"""Sign-ups, and guesses at passwords and secrets."""

import pytest

from door.errors import Refusal
from door.limits import Gate
from door.players import accounts
from door.settings import Settings
from tests.limits.exchange import NEIGHBOUR, STRANGER, WAYS_WITH_PASSWORDS
from tests.support.caller import PASSWORD

WRONG, WAIT = "That is not the password", "Too many wrong passwords. Wait"


async def guess(exchange, way, source, handle, password, answer):
    caller = await exchange.logging_in(way, source, handle, password)
    await caller.sees(answer)
    caller.hang_up()


async def test_sign_ups_are_counted_across_listeners(exchange):
    await exchange.open(signups_per_hour=len(WAYS_WITH_PASSWORDS))
    for way in WAYS_WITH_PASSWORDS:
        await (await exchange.signing_up(way, handle=f"By {way}")).sees("Who's on")
    for way in WAYS_WITH_PASSWORDS:
        await (await exchange.signing_up(way)).sees("Too many new players from your address")
    await (await exchange.signing_up("telnet", NEIGHBOUR)).sees("Who's on")
    await exchange.answered("rlogin")  # A league's board answers for its own users.
    assert exchange.site.sql("SELECT count(*) FROM players") == [(5,)]


async def test_guesses_at_one_handle_are_counted_across_listeners(exchange):
    await exchange.open(max_connections_per_address=20)
    await exchange.server.player("Ann")
    for way in ("telnet", "web", "ssh", "web", "ssh"):
        await guess(exchange, way, STRANGER, "ANN", "wrong", WRONG)
    for way in WAYS_WITH_PASSWORDS:
        await guess(exchange, way, STRANGER, "Ann", PASSWORD, WAIT)
        await guess(exchange, way, NEIGHBOUR, "Ann", PASSWORD, "Who's on")


async def test_three_guesses_end_a_call(exchange):
    await exchange.open()
    await exchange.server.player("Ann")
    for number, way in enumerate(WAYS_WITH_PASSWORDS, 1):
        caller = await exchange.logging_in(way, f"127.0.1.{number}", "Ann", "a", "b", "c", PASSWORD)
        await caller.is_let_go("Too many wrong passwords")


async def test_guesses_at_a_boards_secret_count_against_the_address(exchange):
    await exchange.open()
    await exchange.server.player("Ann")
    for _ in range(20):
        caller = await exchange.dial("rlogin", secret="wrong")
        await caller.sees("not a board.s secret")
        caller.hang_up()
    await (await exchange.dial("rlogin")).is_let_go(WAIT)
    await guess(exchange, "telnet", STRANGER, "Ann", PASSWORD, WAIT)
    await exchange.answered("rlogin", NEIGHBOUR)


def test_guesses_at_one_handle_from_many_addresses():
    gate = Gate(Settings())
    for number in range(30):
        with pytest.raises(accounts.WrongPassword), gate.guess(f"127.0.1.{number}", "ann"):
            raise accounts.WrongPassword("Wrong.")
    with pytest.raises(Refusal, match=WAIT), gate.guess(NEIGHBOUR, "ann"):
        pass
    with gate.guess("127.0.0.1", "ann"), gate.guess(NEIGHBOUR, "bob"):
        pass


async def test_being_turned_away_in_a_flood_costs_no_guess_or_sign_up(store, monkeypatch):
    desk = accounts.Accounts(store, Gate(store.settings))
    ann = await desk.sign_up("Ann", PASSWORD, NEIGHBOUR)
    with monkeypatch.context() as full:
        full.setattr(accounts, "MOST_WAITING_FOR_A_HASH", 0)
        for _ in range(6):
            with pytest.raises(Refusal, match="logging in at once"):
                await desk.verify(ann, PASSWORD, STRANGER)
            with pytest.raises(Refusal, match="logging in at once"):
                await desk.sign_up("Bob", PASSWORD, STRANGER)
    await desk.verify(ann, PASSWORD, STRANGER)
    await desk.sign_up("Bob", PASSWORD, STRANGER)


async def test_strangers_cannot_lock_the_owner_out_of_an_address_used_before(exchange):
    await exchange.open(connections_per_minute=1000, max_connections_per_address=50)
    await (await exchange.signing_up("ssh", NEIGHBOUR, "Ann")).sees("Who's on")
    for number in range(1, 12):
        caller = await exchange.logging_in("telnet", f"127.0.1.{number}", "Ann", "a", "b", "c")
        await caller.sees("Too many wrong passwords")
    await guess(exchange, "telnet", STRANGER, "Ann", PASSWORD, WAIT)
    for way in WAYS_WITH_PASSWORDS * 2:  # More than any one address may get wrong.
        await guess(exchange, way, NEIGHBOUR, "Ann", PASSWORD, "Who's on")
    assert "Wrong password for 'Ann' from 127.0.1.1" in exchange.site.log
    assert exchange.site.log.count("Too many wrong passwords for 'Ann'") == 1


async def test_a_password_retyped_after_a_refusal_is_not_shown(exchange):
    await exchange.open()
    await exchange.server.player("Ann")
    for _ in range(5):
        await guess(exchange, "telnet", STRANGER, "Ann", "wrong", WRONG)
    caller = await exchange.logging_in("telnet", STRANGER, "Ann", PASSWORD)
    await caller.sees(WAIT)
    await caller.does(PASSWORD, rf"Password: +\*{{{len(PASSWORD)}}}")
    assert b"sesame" not in caller.raw
