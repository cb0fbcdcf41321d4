from tests.support.hosts import door32, door_caller, door_player
from tests.support.people import scored
from tests.support.site import eventually
from tests.support.tables import bank, start
from tests.support.ways_in import add_board, by_rlogin


async def call_again(site, caller):
    await caller.does("q", "Thanks for playing")
    await caller.process.wait()
    caller = await door_caller(site)
    await caller.sees("Who's on")
    return caller


async def test_the_menu_follows_a_new_leader_and_tells_of_it_once(site, store):
    dora = await door_player(site)
    site.load_dice("666")
    await dora.does("grsqy\r", "Dora leads Groan with 54")
    await scored(store, "Rex", 99)
    await dora.sees(r"Rex overtook you in Groan[^\0]*Rex leads Groan with 99")
    dora = await call_again(site, dora)
    assert "overtook" not in dora.text
    await site.output("end-season", "--yes")
    await dora.loses_sight_of("Rex leads")
    await dora.does("hl", "Rex +99")


async def test_a_champion_and_the_top_board_hear_of_it(site, store):
    secret = await add_board(site, "FAR")
    server = await site.serve("--rlogin-port", 0)
    site.load_dice("666")
    await (await by_rlogin(server, secret, "[FAR]Rae")).does("grsqy", "Final score 54")
    await site.output("end-season", "--yes")
    rae = await by_rlogin(server, secret, "[FAR]Rae")
    await rae.sees(r"Groan +\[FAR\]Rae +1st of 1")
    await rae.does("\r", "You won Groan in season")
    await rae.does("f", r"Boards +\[FAR\] +54")
    await rae.does("qn", r"\[FAR\] is the top board[^\0]*Last callers: \[FAR\]Rae")


async def test_the_menu_counts_games_left_and_shows_the_message_of_the_day(site):
    site.configure(groan_games_a_day=2)
    dora = await door_player(site, level=255)
    await dora.sees("2 games left today")
    await dora.does("gqy\r", "1 game left today")
    await site.output("motd", "Cake", "on", "Friday")
    await dora.sees("Sysop: Cake on Friday")
    await dora.does("sm\ry", "taken down")
    assert "no message" in await site.output("motd")
    assert "76 characters" in await site.error("motd", "x" * 77)


async def test_names_stay_text_in_the_news_and_its_bulletin(site):
    caller = await door_player(site, "@HANGUP@|07%XX\x1b[2J")
    site.load_dice("JJJ")
    await caller.does("grsqy\rn", "You emptied a pot of 100")
    path = site.data_dir / "bulletins/news.asc"
    await eventually(lambda: path.exists() and "record" in path.read_text("cp437"))
    assert "aHANGUPa!07/XX emptied a pot" in path.read_text("cp437")
    assert not set(path.read_bytes()) & set(b"@|%\x1b")


async def test_a_card_opens_from_a_list_with_feats_and_the_record_against(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    for _ in range(3):
        await bank(site, ann, "111234")
        await bank(site, bob, "555234")
    site.load_dice("222222")
    await ann.does("r", "rolled 2 2 2 2 2 2")
    await bob.does("qyqq", "Who's on")
    for keys in ("hzv\r", "qqwv\r", "qqmv"):
        await bob.does(
            keys, "Ann +Daily streak 0, 0 titles, 1 feat\n +You against them: Zilch 0 won, 1 lost"
        )
        await bob.does("n", r"\* Six of a kind")


async def test_beating_the_master_is_a_feat(site):
    site.configure(zilch_target=3000)
    dora = await door_player(site)
    site.load_dice("1", "123456", "123446", "23446")
    await dora.does("zmras ", "Dora wins")
    await dora.does("qq", "You earned Giant-killer")


async def test_the_longest_menu_leaves_room_for_the_news_beside_it(site, store):
    await scored(store, "Boss", 450)
    await site.output("event", "add", "Friday Night", "--end", "2099-01-01")
    await site.output("motd", "Welcome back")
    boss = await site.on_pty(site.command("door", door32(site, "Boss", level=255)), size=(80, 24))
    await boss.sees(r"You earned[^\0]*Sysop: Welcome back")
    assert "start here" not in boss.text
