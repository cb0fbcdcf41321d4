"""Release 1.0's unfinished games, as matches in each game's format 1. It imports no game."""

import json
import sqlite3
from contextlib import closing
from typing import Any


def migrate(db: sqlite3.Connection) -> None:
    with closing(db.cursor()) as cursor:
        cursor.row_factory = sqlite3.Row  # type: ignore[assignment]
        for game in cursor.execute("SELECT * FROM groan_in_play").fetchall():
            _groan(db, game)
        for table in cursor.execute("SELECT * FROM zilch_tables WHERE number NOT NULL").fetchall():
            db.execute("SAVEPOINT zilch_table")
            try:
                _zilch(db, table["number"], json.loads(table["state"]))
            except (ValueError, LookupError, TypeError):  # Release 1.0 could not read it either.
                db.execute("ROLLBACK TO zilch_table")
                _insert(db, "matches", game="zilch", phase="over", is_damaged=1, log=table["state"])
    db.execute("DROP TABLE groan_in_play")
    db.execute("DROP TABLE zilch_tables")


def _groan(db: sqlite3.Connection, game: sqlite3.Row) -> None:
    words, rolls, dice = [], 0, []
    for move in game["history"].split():
        choice, pot = move.split("@")
        words.append(f"s@{pot}" if choice == "saved" else f"r:{choice}@{pot}")
        rolls = 0 if choice == "saved" or "7" in choice else rolls + 1
        dice = dice if choice == "saved" else list(map(int, choice))
    points = game["last_points"] + game["last_fed"]
    last = [1, "", game["last_outcome"], 0, points, list(game["last_faces"])]
    (season,) = db.execute(
        "SELECT coalesce(max(id), (SELECT min(id) FROM seasons)) FROM seasons WHERE began_at <= ?",
        (game["began_at"],),
    ).fetchone()
    match_id = _insert(
        db,
        "matches",
        game="groan",
        options=json.dumps({"turns": game["turns"]}),
        phase="playing",
        to_move=0,
        season=season,
        began_at=game["began_at"],
        recent=json.dumps([last] if words else []),
        state=json.dumps([game["turns_left"], game["current"], game["saved"], rolls, *dice]),
        opening=json.dumps([game["turns"], 0, 0, 0]),
        log=" ".join(words),
    )
    kept = {name: game[name] for name in ("player_id", "coached", "fed", "won", "jackpots")}
    _insert(db, "seats", match_id=match_id, place=0, **kept)


def _zilch(db: sqlite3.Connection, number: int, table: dict[str, Any]) -> None:
    """Its earlier moves were never kept, so its log starts from where it stands."""
    rules, is_waiting = table["rules"], table["phase"] == "waiting"
    seats = {place: seat for place, seat in enumerate(table["seats"]) if seat}
    state = json.dumps(
        [
            [[place, *_tally(seat, table["turns"] // len(seats))] for place, seat in seats.items()],
            *(table["current"], rules["target"], rules["entry"], table["turns"]),
            *(_turn(table["turn"]), _turn(table["last_turn"]), table["owed"], None, 0),
        ]
    )
    recent = [
        [one["serial"], one["name"], one["deed"], table["current"], one["points"], one["dice"]]
        for one in table["happenings"]
        if one["deed"] != "warned"
    ]
    season, began_at = db.execute("SELECT max(id), 0 + strftime('%s') FROM seasons").fetchone()
    under_way = {
        "to_move": table["current"],
        "due": 0,  # The first process to run sees that nothing has, and starts the clock afresh.
        "season": season,
        "began_at": began_at,
        "state": state,
        "opening": state,
    }
    match_id = _insert(
        db,
        "matches",
        game="zilch",
        options=json.dumps({"target": rules["target"], "entry": rules["entry"]}),
        clock_seconds=rules["clock_seconds"],
        phase="waiting" if is_waiting else "playing",
        table_number=number,
        recent=json.dumps(recent),
        **({} if is_waiting else under_way),
    )
    for place, seat in seats.items():
        _insert(
            db,
            "seats",
            match_id=match_id,
            place=place,
            player_id=seat["player"] or None,
            computer=seat["temperament"],
            name="" if seat["player"] else seat["name"],
            pose=seat["pose"],
            is_dropped=seat["is_dropped"],
            has_resigned=seat["has_resigned"],
            coached=seat["was_coached"],
        )


def _tally(seat: dict[str, Any], turns: int) -> list[int]:
    fields = (
        *(bool(seat["player"]), seat["score"], seat["is_on_board"], seat["zilches"]),
        *(seat["best_turn"], seat["timeouts"], 0, seat["is_standing"], seat["is_dropped"]),
        *(False, seat["was_passed"], seat["has_resigned"], turns, False),
    )
    return list(map(int, fields))


def _turn(turn: dict[str, Any]) -> list[Any]:
    return [turn["dice"], turn["selected"], turn["kept"], turn["points"], int(bool(turn["dice"]))]


def _insert(db: sqlite3.Connection, table: str, **columns: object) -> int | None:
    marks = ", ".join("?" * len(columns))
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
    return db.execute(sql, tuple(columns.values())).lastrowid
