"""League callers, through the scripts that `board add` prints and through older gateways."""

import asyncio
import json
import re
import select
import socket
import subprocess
from textwrap import dedent

import pytest

from door.call.switchboard import Switchboard
from door.cli.serve import WaysIn
from door.limits import Gate
from door.lines.listener import Listener, bind
from door.term import terminal
from tests.support.caller import Caller
from tests.support.home_computers import Commodore
from tests.support.site import Server, eventually, program
from tests.support.ways_in import add_board, by_rlogin

SYNCHRONET = """
const caller = %s, argv = [], { log } = globalThis.console;
const user = { alias: caller.name, number: caller.number, stats: { firston_date: caller.since } };
const console = { screen_columns: caller.columns, screen_rows: 25, charset: caller.chars };
const bbs = { rlogin_gate: (address, ...fields) => log(JSON.stringify(fields)) };
"""
# The caller is on standard input and output, and hangs up by closing the first.
ENIGMA = """
const caller = %s, client = new (require("events"))();
client.explicitActivityTimeUpdate = () => {};
client.user = { username: caller.name, userId: caller.number, getProperty: () => caller.since };
client.term = { termWidth: caller.columns, termHeight: 25, outputEncoding: "utf8" };
client.term.output = process.stdin.on("end", () => client.emit("end"));
client.term.write = client.term.rawWrite = (data) => process.stdout.write(data);
const menu = new (require("./mods/dicedoor/dicedoor.js").getModule)();
Object.assign(menu, { client, menuConfig: { config: caller.config } });
menu.prevMenu = () => process.stdout.write("Back at the BBS");
menu.initSequence();
"""


@pytest.fixture
async def server(site):
    return await site.serve("--rlogin-port", 0)


@pytest.fixture
async def entries(site, server):
    address = ("--host", "127.0.0.1", "--port", server.port_for("rlogin"))
    return await site.output("board", "add", "FAR", *address)


def script_in(entries, host):
    return dedent(re.search(rf"{host}: [^\0]*?\n\n((?:    .*\n)+)", entries)[1])


async def through_synchronet(
    server, entries, name="Rae", chars="CP437", size=(80, 25), kind=Caller, **facts
):
    caller = {"name": name, "number": 5, "since": 1_700_000_000, "columns": size[0], "chars": chars}
    script = f"{{{SYNCHRONET % json.dumps(caller | facts)}{script_in(entries, 'Synchronet')}}}"
    fields = json.loads(subprocess.check_output([program("node"), "-e", script]))
    return await by_rlogin(server, *fields[:2], f"{fields[2]}/38400", kind=kind, size=size)


async def through_enigma(site, entries, name="Rae", **facts):
    for path, text in {
        "core/menu_module.js": "exports.MenuModule = class {};",
        "mods/dicedoor/dicedoor.js": script_in(entries, "ENiGMA½"),
    }.items():
        (site.directory / path).parent.mkdir(parents=True, exist_ok=True)
        (site.directory / path).write_text(text)
    facts = {"name": name, "number": 5, "since": "2026-01-02T03:04:05Z", "columns": 80} | facts
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [program("node"), "-e", ENIGMA % json.dumps(facts)]
    process = await site.spawn(command, cwd=site.directory, **pipes)
    caller = Caller(process.stdin.write, charset="utf-8").follow(process.stdout)
    caller.hang_up = process.stdin.close
    return caller


async def test_through_synchronet_a_commodore_gets_petscii(server, entries):
    rae = await through_synchronet(
        server, entries, chars="CBM-ASCII", size=(40, 25), kind=Commodore
    )
    await rae.sees("Who's on")
    await rae.does("gr", "Rolled")
    assert not rae.mishaps and b"\x1b" not in rae.raw


async def test_through_enigma_the_size_and_game_arrive_and_so_does_a_hang_up(site, entries):
    rae = await through_enigma(site, entries, columns=40, config={"game": "groan"})
    await rae.sees(r"█[^\0]*Turns Left")
    assert max(map(len, rae.text.splitlines())) < 40
    rae.hang_up()
    await eventually(lambda: not site.sql("SELECT * FROM calls"))


async def test_through_enigma_a_refusal_is_seen(site, entries):
    await site.output("board", "revoke", "FAR")
    await (await through_enigma(site, entries)).sees(r"Refused[^\0]*Back at the BBS")


async def test_goldmine_is_accepted_before_it_is_refused_or_it_would_show_nothing(server):
    caller = await by_rlogin(server, "Rae", f"{'0' * 24}[FAR]Rae")
    await caller.sees("Refused")
    assert caller.raw[0] == 0


async def test_a_renamed_user_keeps_their_record_and_a_reused_number_does_not_get_it(
    site, server, entries
):
    secret = re.search(r"Secret: (\w+)", entries)[1]
    await (await by_rlogin(server, secret, "[FAR]Rae")).does("grsqy", "Final score")
    for name, facts in (("Rae", {}), ("Ray", {}), ("Mal", {"since": 1_800_000_000})):
        await (await through_synchronet(server, entries, name, **facts)).sees("Who's on")
    assert site.sql("SELECT name FROM players") == [("[FAR]Ray",), ("[FAR]Mal",)]
    assert (await site.scores())["scores"][0]["name"] == "[FAR]Ray"


async def test_the_leagues_menu_and_the_doors_can_share_one_enigma(site, entries):
    door = await site.output("setup", "enigma")
    league = re.search(r"(\w+): {\n +desc: Groan", entries)[1]
    assert league not in door and "directDoorCode" not in entries


async def test_through_an_older_entry_the_terminal_is_asked_its_width(site, server):
    rae = await by_rlogin(server, await add_board(site, "FAR"), "[FAR]Rae", size=(40, 25))
    await rae.sees(r"█[^\0]*Who's on")
    await rae.does("i", "Roll three dice")
    assert max(map(len, rae.text.splitlines())) < 40


async def test_an_rlogin_client_is_asked_for_its_window_size_by_urgent_data(site, server):
    secret = await add_board(site, "FAR")
    with socket.create_connection(("127.0.0.1", server.port_for("rlogin"))) as client:
        client.sendall(f"\0{secret}\0[FAR]Rae\0xterm/38400\0".encode())
        await eventually(lambda: select.select([], [], [client], 0)[2], "urgent data")
        assert (client.recv(1), client.recv(1, socket.MSG_OOB)) == (b"\0", b"\x80")


async def test_goldmines_caller_is_let_go_once_their_terminal_stops_answering(
    site, store, monkeypatch
):
    monkeypatch.setattr(terminal, "ROLL_CALL_SECONDS", 0.25)
    secret, gate = await add_board(site, "FAR"), Gate(store.settings)
    async with Switchboard.open(store) as switchboard:
        listening = bind("127.0.0.1", 0, "")
        listener = Listener(listening, gate, WaysIn(switchboard, gate).rlogin())
        server = Server(site, None, f"Listening on here:0 on port {listening.getsockname()[1]}")
        rae = await by_rlogin(server, "Rae", f"{secret}[FAR]Rae")
        await rae.until(lambda: rae.raw.count(b"\x1b[6n") > 4, "roll calls")
        rae.screen.write_process_input = lambda reply: None
        await rae.is_let_go()
        listener.stop_accepting()
        await asyncio.gather(*(call.over for call in switchboard.calls.values()))
