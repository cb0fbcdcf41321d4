"""How many bytes a finished game adds to the database file. Seeded dice, and no server.

Many games go on at once, a move each in turn. So rows grow among their neighbours and leave pages
part empty, and the Jackpot changes between almost any two moves of a game of Groan.
"""

from collections.abc import Callable, Iterator
from random import Random

from door.matches import play
from door.matches.match import Match, Phase
from door.rules.game import Action
from door.rules.zilch import computers, turns
from door.rules.zilch.state import ROLL, SELECT, STOP, position_at
from door.store.transaction import Transaction
from scripts.bench import groan_player, zilch_table
from scripts.bench.effort import Effort
from scripts.bench.report import Row
from scripts.bench.site import Account, Site
from tests.support.ordinary_play import ZILCH_STOPS_AT

SEED = 1
MOVES_A_COMMIT = 500
PLAYERS, GAMES_EACH = 100, 4

Begin = Callable[[Transaction, list[Account]], list[Match]]
Mover = Callable[[Transaction, Match], Match]

_choose = computers.stopping_at(ZILCH_STOPS_AT)


def run(effort: Effort) -> Iterator[Row]:
    yield _measure("Groan game", groan_player.begin_games, groan_player.move, 1000)
    yield _measure("two-player Zilch game", _begin_duels, _zilch_move, 4000)
    for moves in (10_000, 20_000, 40_000):
        yield Row(
            f"the file grows for each of {moves:,} moves in one game", _bytes_a_move(moves), "B"
        )


def _bytes_a_move(moves: int) -> float:
    """Of the whole file, broadcasts and all, in a game of Zilch in which nobody ever banks."""
    chance = Random(SEED)
    with Site.temporary() as site:
        [match] = site.write(_begin_duels, site.make_accounts(2))
        before = site.rows("PRAGMA page_count")[0][0] * site.rows("PRAGMA page_size")[0][0]
        for _ in range(moves // MOVES_A_COMMIT):
            match = site.write(_never_bank, match, chance)
        [(pages,)], [(size,)] = site.rows("PRAGMA page_count"), site.rows("PRAGMA page_size")
    return (pages * size - before) / moves


def _never_bank(tx: Transaction, match: Match, chance: Random) -> Match:
    tx.dice = lambda count, sides: tuple(chance.choices(range(1, sides + 1), k=count))
    for _ in range(MOVES_A_COMMIT):
        turn = match.state.turn
        is_to_select = turn.dice and not turn.selected
        action = Action(SELECT, turns.most_points(match.state)) if is_to_select else ROLL
        match = play.apply(tx, match, match.state.current, action)
    return match


def _measure(what: str, begin: Begin, move: Mover, target: int) -> Row:
    chance = Random(SEED)
    with Site.temporary() as site:
        accounts = site.make_accounts(PLAYERS)
        before = site.write(_bytes_kept)
        games = sum(site.write(_play, accounts, begin, move, chance) for _ in range(GAMES_EACH))
        added = site.write(_bytes_kept) - before
    return Row(f"stored for a finished {what} ({games}), mean", added / games, "B", target)


def _bytes_kept(tx: Transaction) -> int:
    """Whole pages. Only the latest broadcasts are kept, so they do not grow with the games."""
    tx.run("DELETE FROM broadcasts")
    pages = tx.value("PRAGMA page_count") - tx.value("PRAGMA freelist_count")
    return pages * tx.value("PRAGMA page_size")


def _play(
    tx: Transaction, accounts: list[Account], begin: Begin, move: Mover, chance: Random
) -> int:
    """A game for everybody. Returns how many that was."""
    tx.dice = lambda count, sides: tuple(chance.choices(range(1, sides + 1), k=count))
    playing = begun = begin(tx, accounts)
    while playing:
        moved = [move(tx, match) for match in playing]
        playing = [match for match in moved if match.phase is Phase.PLAYING]
    return len(begun)


def _begin_duels(tx: Transaction, accounts: list[Account]) -> list[Match]:
    ids = [account.id for account in accounts]
    return zilch_table.start_games(tx, zip(ids[::2], ids[1::2], strict=True))


def _zilch_move(tx: Transaction, match: Match) -> Match:
    """Selecting die by die."""
    turn, action = match.state.turn, ROLL
    if turn.dice:
        keep, rolls_on = _choose(position_at(match.state))
        wanted = turn.positions_of(keep)
        if turn.selected != wanted:
            action = Action(SELECT, wanted[: len(turn.selected) + 1])
        elif not rolls_on:
            action = STOP
    return play.apply(tx, match, match.state.current, action)
