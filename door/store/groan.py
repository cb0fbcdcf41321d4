"""Games of Groan: each move is loaded, ruled on and stored before anybody sees it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from door.errors import Refusal
from door.games.groan import rules as groan
from door.games.groan.rules import Game, Move, Outcome
from door.scores import jackpot, seasons, standings
from door.scores.standings import Ladder, ScoreTable, Standing
from door.store.transaction import Transaction
from door.text import counted

if TYPE_CHECKING:
    from door.strategy.review import Review


class Result(NamedTuple):
    """A finished game, and where it leaves its player."""

    review: "Review"
    is_best: bool
    standing: Standing
    rival: Standing | None
    players: int


class Play(NamedTuple):
    game: Game
    turns: int  # That the game began with.
    result: Result | None = None


def begin_or_resume(tx: Transaction, player_id: int) -> Play:
    if loaded := _load(tx, player_id):
        return loaded[0]
    _require_a_game_left_today(tx, player_id)
    turns = tx.settings.groan_turns
    tx.insert("groan_in_play", player_id=player_id, began_at=tx.now, turns=turns, turns_left=turns)
    return Play(Game(turns), turns)


def roll(tx: Transaction, player_id: int) -> Play:
    return _move(
        tx, player_id, lambda game, pot: groan.roll(game, tx.dice(groan.DICE, groan.SIDES), pot)
    )


def save(tx: Transaction, player_id: int) -> Play:
    return _move(tx, player_id, lambda game, pot: groan.save(game))


def resign(tx: Transaction, player_id: int) -> Play:
    return _move(tx, player_id, lambda game, pot: groan.resign(game))


def advise(tx: Transaction, player_id: int) -> str:
    """What the coach says. Asking marks the game, unless there was nothing to be had."""
    from door.strategy import coach

    if not tx.settings.coach:
        raise Refusal("The sysop has turned the coach off.")
    play, pot = _require_game(tx, player_id)
    tx.run("UPDATE groan_in_play SET coached = 1 WHERE player_id = ?", player_id)
    return coach.on_groan(play.game, pot)


def _require_game(tx: Transaction, player_id: int) -> tuple[Play, int]:
    if loaded := _load(tx, player_id):
        return loaded
    raise Refusal("That game is over.")


def _require_a_game_left_today(tx: Transaction, player_id: int) -> None:
    if most := tx.settings.groan_games_a_day:
        began_at = tx.value(
            "SELECT began_at FROM groan_games WHERE player_id = ? ORDER BY id DESC LIMIT ?, 1",
            player_id,
            most - 1,
        )
        zone = seasons.zone_of(tx.settings)
        if began_at and seasons.day_of(began_at, zone) == seasons.day_of(tx.now, zone):
            raise Refusal(f"This board allows {counted(most, 'game')} a day. Come back tomorrow.")


def _load(tx: Transaction, player_id: int) -> tuple[Play, int] | None:
    """The player's game and the pot, in one query because every roll makes it."""
    row = tx.row(
        f"SELECT ({jackpot.POT_SQL}), turns, turns_left, current, saved,"
        " last_outcome, last_faces, last_points, last_fed FROM groan_in_play WHERE player_id = ?",
        player_id,
    )
    if row is None:
        return None
    pot, turns, turns_left, current, saved, outcome, faces, points, fed = row
    last = Move(Outcome(outcome), tuple(faces), points, fed) if outcome else None
    return Play(Game(turns_left, current, saved, last), turns), pot


def _move(tx: Transaction, player_id: int, rule: Callable[[Game, int], Game]) -> Play:
    before, pot = _require_game(tx, player_id)
    game = rule(before.game, pot)
    move = game.last
    assert move
    has_won = move.outcome is Outcome.JACKPOT
    tx.run(
        "UPDATE groan_in_play SET turns_left = ?, current = ?, saved = ?,"
        " last_outcome = ?, last_faces = ?, last_points = ?, last_fed = ?,"
        " history = history || ?, fed = fed + ?, won = won + ?, jackpots = jackpots + ?"
        " WHERE player_id = ?",
        *(game.turns_left, game.current, game.saved),
        *(move.outcome.value, bytes(move.faces), move.points, move.fed),
        *(f"{groan.notation(move, pot)} ", move.fed, pot if has_won else 0, int(has_won)),
        player_id,
    )
    if has_won:
        jackpot.pay(tx, player_id)
    elif move.fed:
        jackpot.feed(tx, player_id, move.fed)
    return Play(game, before.turns, _finish(tx, player_id) if game.is_over else None)


def _finish(tx: Transaction, player_id: int) -> Result:
    from door.strategy.review import of_groan  # Not needed until a game ends.

    season = seasons.current(tx)
    score, coached, turns, history = tx.row(
        "SELECT saved, coached, turns, history FROM groan_in_play WHERE player_id = ?", player_id
    )
    review = of_groan(turns, history)
    game_id = tx.run(
        "INSERT INTO groan_games (season, ended_at, choices, good_choices,"
        " player_id, began_at, score, fed, won, jackpots, coached)"
        " SELECT ?, ?, ?, ?, player_id, began_at, saved, fed, won, jackpots, coached"
        " FROM groan_in_play WHERE player_id = ?",
        *(season, tx.now, review.choices, review.good_choices, player_id),
    ).lastrowid
    assert game_id
    tx.run("DELETE FROM groan_in_play WHERE player_id = ?", player_id)

    file = ScoreTable(Ladder.GROAN, season)
    entry = (player_id, score, game_id, coached)
    standings.record_best(tx, ScoreTable(Ladder.GROAN, seasons.ALL_TIME), *entry)
    is_best = standings.record_best(tx, file, *entry)
    standings.announce_change(tx)
    standing = standings.of_player(tx, file, player_id)
    assert standing
    rival = standings.just_above(tx, file, standing)
    return Result(review, is_best, standing, rival, standings.size(tx, file))
