import re

import pytest

from tests.limits.exchange import NEIGHBOUR, STRANGER, WAYS_WITH_PASSWORDS, Exchange
from tests.support.clock import Clock
from tests.support.hosts import door_caller, door_player
from tests.support.locks import stopped
from tests.support.people import scored
from tests.support.site import eventually, posix_only

BARRED = "barred your address"


async def test_a_ban_with_addresses_keeps_out_a_new_handle_on_every_way_in(site):
    exchange = Exchange(site)
    await exchange.open()
    mal = await exchange.signing_up("telnet", STRANGER, "Mal")
    await mal.sees("Who's on")
    assert "ban again with --addresses" in await site.output("ban", "Mal", "-y")
    await site.output("ban", "Mal", "--addresses", "-y")
    for way in WAYS_WITH_PASSWORDS:
        await (await exchange.dial(way, STRANGER, "Mal2")).sees(BARRED)
    await (await exchange.signing_up("telnet", NEIGHBOUR, "Ann")).sees("Who's on")
    assert re.search(rf"Mal \(#1\)[^\0]*{STRANGER}", await site.output("bans"))
    await site.output("unban", "Mal")
    await (await exchange.server.call(source=STRANGER)).log_in("Mal")


async def test_a_subnet_is_banned_at_once_and_until_its_time_is_up(site):
    clock = Clock(site)
    clock.set("2041-01-10 12:00")
    server = await site.serve()
    inside = await server.player("Mal", source="127.0.5.9")
    outside = await server.player("Ann", source="127.0.6.9")
    await site.output("ban", "127.0.5.0/24", "--for", "12h", "-y")
    await inside.is_let_go(BARRED)
    await outside.does("w", "1 player on now")
    clock.set("2041-01-10 23:50")
    await (await server.call(source="127.0.5.200")).is_let_go(BARRED)
    assert "2041-01-11 00:00" in await site.output("bans")
    assert "one on 127.0.5.0/24" in await site.error("unban", "127.0.5.9")
    clock.set("2041-01-11 00:10")
    await (await server.call(source="127.0.5.9")).log_in("Mal")
    assert "0 bans" in await site.output("bans")


async def test_an_address_that_stands_for_many_is_not_banned_with_a_player(site, server):
    await server.player("Mal")
    assert "no address of their own" in await site.output("ban", "Mal", "--addresses", "-y")
    await server.player("Ann")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("ban", "10.0.0.7/24", "-y"), "Did you mean 10.0.0.0/24"),
        (("ban", "10.0.0.300", "-y"), "no player called"),
        (("ban", "10.0.0.7", "--for", "soon", "-y"), "not a length of time"),
        (("ban", "Ann", "--for", "2d", "-y"), "needs an address"),
        (("unban", "10.0.0.7"), "no ban on"),
    ],
)
async def test_a_mistaken_ban_is_explained(site, store, words, cause):
    await scored(store, "Ann", 10)
    assert cause in await site.error(*words)
    assert "0 bans" in await site.output("bans")


async def test_an_ipv6_address_is_banned_with_its_household(site, store):
    await site.output("ban", "2001:db8:1:2::9", "--for", "ever", "-y")
    assert "2001:db8:1:2::/64" in await site.output("bans")
    await site.output("unban", "2001:db8:1:2::77")


async def test_a_banned_name_leaves_the_public_tables_until_unbanned(site, store):
    for name, score in (("Ann", 100), ("Rude", 300), ("Bob", 50)):
        await scored(store, name, score)
    await site.output("end-season", "-y")
    for name, score in (("Ann", 100), ("Rude", 400)):
        await scored(store, name, score)
    ann = await door_caller(site, "Ann")
    await ann.sees("is over")
    await ann.does("\r", "Rude leads")

    def bulletins():
        return [path.name for path in site.data_dir.glob("*/*.asc") if b"Rude" in path.read_bytes()]

    await site.output("ban", "Rude", "-y")
    await ann.sees("Ann leads")
    for keys, sign in (
        ("", "Who's on"),
        ("h", "best game"),
        ("qf", "champions"),
        ("qn", "Last callers"),
    ):
        await ann.does(keys, sign)
        assert "Rude" not in ann.text
    assert bulletins() == []
    rows = (await site.scores("--all-time"))["scores"]
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "Ann"), (2, "Bob")]
    await site.passes_check()
    await site.output("unban", "Rude")
    rows = (await site.scores("--all-time"))["scores"]
    assert [row["name"] for row in rows] == ["Rude", "Ann", "Bob"]
    assert {"groan.asc", "fame.asc"} <= set(bulletins())
    await site.passes_check()


@posix_only
@pytest.mark.parametrize("command", [("ban", "-y"), ("kick",)])
async def test_a_door_that_was_stopped_meanwhile_does_not_carry_on(site, store, command):
    dora = await door_player(site)
    await dora.does("g", "Turns Left")
    with stopped(site, dora.process):
        await site.output(command[0], "Dora", *command[1:])
        site.sql("DELETE FROM broadcasts")  # As happens to old ones.
        site.sql("UPDATE processes SET renewed = renewed - 60")
    await dora.sees("barred|ended your call")
    await eventually(lambda: dora.process.returncode is not None)


async def test_a_shared_address_keeps_its_own_ban(site, server):
    for handle in ("Mal", "Ann"):
        await server.player(handle, source=STRANGER)
    await site.output("ban", STRANGER, "--for", "ever", "-y")
    await site.output("ban", "Mal", "--addresses", "-y")
    assert "Ann was not banned" in await site.output("unban", "Ann")
    assert site.sql("SELECT ends_at FROM address_bans") == [(None,)]
    await site.output("ban", STRANGER, "--for", "1h", "-y")
    assert re.search(rf"{STRANGER} +2\d\d\d-", await site.output("bans"))
