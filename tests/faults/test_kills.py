from tests.faults.soak.board import Board
from tests.support.site import eventually

FORGERIES = (
    "UPDATE matches SET state = json_set(state, '$[2]', json_extract(state, '$[2]') + 1)"
    " WHERE game = 'groan' AND phase = 'playing'",
    "INSERT INTO ledger (made_at, kind, points, pot, note)"
    " SELECT made_at, 'seed', 7, pot + 7, '' FROM ledger ORDER BY id DESC LIMIT 1",
    "UPDATE matches SET state = json_set("
    "state, '$[0][0][1]', json_extract(state, '$[0][0][1]') + 50) WHERE due NOT NULL",
)


async def test_killing_servers_and_doors_loses_nothing(site, pytestconfig):
    kills, seed = pytestconfig.getoption("kills"), pytestconfig.getoption("seed")
    print(f"\n{kills} kills, seed {seed}")
    board = Board(site)
    async with board.in_play():
        await board.kill_at_random(kills, seed)
        await board.sysop.has_tried_everything.wait()
    problems, figures = await board.audit()
    print(*(f"{count:>8} {what}" for what, count in figures.items()), sep="\n")
    assert not problems, "\n".join(problems)
    assert figures["Groan moves"] and figures["Zilch moves seen"]
    assert figures["games in the Cup"] and figures["visits played by the door"]
    await site.passes_check()


async def test_the_auditors_notice_a_database_that_is_tampered_with(site):
    board = Board(site)

    def have_seen_more(words):
        counts = {player: player.caller.paper.count(words) for player in board.zilchers}
        return lambda: all(player.caller.paper.count(words) > n for player, n in counts.items())

    async with board.in_play():
        board.lookout.deaths["Lookout"] = -1000  # To the auditor, the living are now ghosts.
        for _ in range(2):  # A forgery can fall between games.
            await eventually(have_seen_more("Scores:"))
            for forgery in FORGERIES:
                site.sql(forgery)
        await eventually(have_seen_more("Scores:"))
    problems, _ = await board.audit()
    subjects = {problem.partition(":")[0] for problem in problems}
    assert subjects >= {"Groan", "Jackpot", "Zilch", "Who's on", "Games"}
