"""Everything that is stored, read at one moment, with each match played through by its referee."""

import json
from collections import Counter, defaultdict
from datetime import datetime
from functools import lru_cache
from operator import attrgetter
from types import SimpleNamespace

from tests.faults.auditors import moves
from tests.faults.auditors.groan import GroanReferee
from tests.faults.auditors.zilch import PostReferee, TableReferee

ALL_TIME = 0


class Books:
    """Rows have their columns as attributes. `zone` is the board's, or None for the machine's.

    Up to the date `muddled_until`, a merge or a wrong clock may have changed what a day held.
    """

    def __init__(self, db, *, jackpot_seed, zone=None, muddled_until=0):
        self.jackpot_seed, self._zone, self.muddled_until = jackpot_seed, zone, muddled_until
        self.players = {one.id: one for one in rows(db, "SELECT * FROM players")}
        self.banned = {one.id for one in self.players.values() if one.is_banned}
        self.gone = {one.id for one in self.players.values() if one.is_gone}
        self.unlisted = self.banned | self.gone
        self.references = references_to_players(db)
        self.entries = grouped(rows(db, "SELECT * FROM entries"), "contest_id")
        members = rows(db, "SELECT * FROM cup_members WHERE lost_match_id IS NULL")
        self.cup_members = {one.player_id for one in members}
        self.ledger = rows(db, "SELECT * FROM ledger ORDER BY id")
        self.results = rows(db, "SELECT * FROM results ORDER BY id")
        self.event_results = grouped(rows(db, "SELECT * FROM event_results"), "contest_id")
        self.contests = {one.id: one for one in rows(db, "SELECT * FROM contests ORDER BY id")}
        self.is_being_counted = bool(rows(db, "SELECT id FROM score_tables WHERE is_behind"))
        self.standings = grouped(_readings(db, "standings"), "ladder")
        self.rank_counts = [one for one in _readings(db, "rank_counts") if one.players]
        self.titles = [one for one in _readings(db, "news") if one.kind == "title"]
        seats = grouped(rows(db, "SELECT * FROM seats"), "match_id")
        results = grouped(self.results, "match_id")
        self.games = {
            row.id: Game(row, seats[row.id], results[row.id])
            for row in rows(db, "SELECT * FROM matches WHERE phase != 'waiting' ORDER BY id")
        }

    def person(self, player_id):
        return self.players[player_id].merged_into or player_id

    def counts(self, result):
        return not (result.set_aside or self.games[result.match_id].voided_at)

    def day_of(self, moment):
        return f"{datetime.fromtimestamp(moment, self._zone):%Y-%m-%d}"

    def figures(self):
        """To show how much has been put to the test."""
        return Counter(
            [
                *(self._kind_of(game) for game in self.games.values() if game.referee.is_over),
                *(f"{one.kind}s settled" for one in self.contests.values() if one.is_closed),
                *("Jackpots won" for row in self.ledger if row.kind == "won"),
                *(
                    "rating changes"
                    for one in self.results
                    if one.ladder == "zilch" and one.is_rated
                ),
                *(
                    "visits played by the door"
                    for game in self.games.values()
                    for move, _ in game.history
                    if move.letter == moves.STAND_IN
                ),
                *("titles" for _ in self.titles),
                *("second goes discounted" for one in self.results if one.set_aside == "second go"),
            ]
        )

    def _kind_of(self, game):
        if game.pace == "cup":
            return "games in the Cup"
        if game.game == "zilch":
            return "games by post" if game.is_by_post else "games at tables"
        if game.contest_id:
            is_daily = self.contests[game.contest_id].kind == "day"
            return "games of the Daily" if is_daily else "games at Groan events"
        return "games of Groan"


class Game:
    """A match that has begun."""

    def __init__(self, row, seats, results):
        vars(self).update(vars(row))
        self.is_by_post = row.pace in ("by post", "cup")
        self.seats = {seat.place: seat for seat in seats}
        self.results = results
        are_people = tuple((seat.place, not seat.computer) for seat in seats)
        terms = row.game, row.options, self.is_by_post, row.opening, are_people
        self.referee, self.history, self.foul = _played_through(row.log, terms)

    @property
    def people(self):
        """Their ids by place, without anybody who has only been asked."""
        seats = self.seats.values()
        return {one.place: one.player_id for one in seats if one.player_id and not one.is_pending}


@lru_cache(maxsize=1000)  # Most games are the same at the next audit.
def _played_through(log, terms):
    """The referee at its end; each lasting move, with the scores after it; and any foul."""
    referee, history = _referee(*terms), []
    for move in moves.read(log):
        try:
            referee.follow(move)
        except moves.AgainstTheRules as foul:
            return referee, history, f"{move.word!r} {foul}"
        if move.letter != moves.SELECT:
            history.append((move, referee.scores))
    return referee, history, ""


def _referee(game, options, is_by_post, opening, are_people):
    options = json.loads(options)
    if game == "groan":
        return GroanReferee(options["turns"])
    if is_by_post:
        return PostReferee(options["target"], options["entry"])
    first = json.loads(opening)[1]
    return TableReferee(dict(are_people), first, options["target"], options["entry"])


def _readings(db, name):
    """The rows of the counts that callers see, each with its ladder and `period`."""
    query = (
        f"SELECT {name}.*, ladder, score_tables.contest_id AS period FROM {name}"
        " JOIN score_tables ON score_tables.id = table_id WHERE state = 'live'"
    )
    return rows(db, query)


def references_to_players(db):
    """The ids in each column that refers to players. Asking the schema, a new one is not missed."""
    columns = db.execute(
        'SELECT tables.name, "from" FROM sqlite_master AS tables,'
        """ pragma_foreign_key_list(tables.name) WHERE "table" = 'players'"""
    ).fetchall()
    return {
        f"{table}.{column}": {one for (one,) in db.execute(f"SELECT {column} FROM {table}")}
        for table, column in columns
    }


def rows(db, query, *values):
    cursor = db.execute(query, values)
    names = [name for name, *_ in cursor.description]
    return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in cursor]


def grouped(items, *names):
    """By one attribute, or by a tuple of several."""
    groups = defaultdict(list)
    for item in items:
        groups[attrgetter(*names)(item)].append(item)
    return groups


def differences(stored, owed):
    """Of two dictionaries, in words."""
    return [
        f"{key} has {stored.get(key)}, where {owed.get(key)} is owed"
        for key in {**stored, **owed}
        if stored.get(key) != owed.get(key)
    ]
