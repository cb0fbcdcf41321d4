"""The Daily and the Cup, worked out from the manual. It shares no code with the door."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import combinations, takewhile

TARGET, TURNS_A_VISIT, LATE_SECONDS = 5000, 5, 3 * 86_400
DOORS_TURN = 500  # What the dice that it is given bank.
# With one turn, a roll gains 3,213 and the house's 100 in 512 rolls, and loses Current in 169.
COACH_SAVES_AT = (3213 + 100) // 169 + 1


def groan_turn(rolls, saves_at):
    """The score of a game of one turn, and how many of the rolls it took."""
    current = 0
    for number, roll in enumerate(rolls, 1):
        if "G" in roll:
            return 0, number
        current += sum(map(int, roll)) * (3 if len(set(roll)) == 1 else 1)
        if current >= saves_at:
            return current, number
    raise AssertionError("too few rolls")


@dataclass(eq=False)
class CupGame:
    names: list
    moved_at: datetime
    scores: list = field(default_factory=lambda: [0, 0])
    visits: int = 0
    were_late: set = field(default_factory=set)
    season: str = ""  # Once it is over.
    forfeit: tuple = ()  # Whose, and how.
    is_own_game: bool = False

    @property
    def mover(self):
        return (self.visits + 1) // 2 % 2

    def against(self, name):
        return self.names[1 - self.names.index(name)]

    def points(self, place):
        if self.forfeit:
            return 0 if self.forfeit[0] == place else 3
        own, other = self.scores[place], self.scores[1 - place]
        return 3 if own > other else 2 if own == other else 1

    def ending(self, place):
        other, own, theirs = self.names[1 - place], self.scores[place], self.scores[1 - place]
        if self.forfeit and self.forfeit[0] == place:
            return f"Cup: you {self.forfeit[1]} against {other}, and lost."
        if self.forfeit:
            return f"Cup: {other} {self.forfeit[1]}, so you won."
        if own == theirs:
            return f"Cup: you tied with {other}, on {own}."
        return f"Cup: you {'beat' if own > theirs else 'lost to'} {other}, {own} to {theirs}."


class Reckoning:
    def __init__(self):
        self.now, self.days_called, self.happened = None, [], Counter()
        self.dailies = defaultdict(dict)  # By day and name, in the order played: score and par.
        self.members, self.games, self.finished, self._untold = [], [], [], []

    @property
    def season(self):
        return f"{self.now:%Y-%m}"

    def call(self, moment):
        """Returns how many turns the door is about to play for those who are late."""
        self.now, visits = moment, 0
        self.days_called += [moment.date()] * (moment.date() not in self.days_called)
        for game in [one for one in self.playing() if self._waited(one) >= LATE_SECONDS]:
            place = game.mover
            if place in game.were_late:
                self.happened["losses on time"] += 1
                self._finish(game, (place, "ran out of time"))
                self.members = [one for one in self.members if one != game.names[place]]
                continue
            self.happened["late visits"] += 1
            self._untold.append(("late", game, place))
            while not game.season and game.mover == place:
                self._visit(game, DOORS_TURN)
                visits += 1
            game.were_late.add(place)
        return visits * TURNS_A_VISIT

    def _waited(self, game):
        def midnight(day):
            return datetime.combine(day, time(), self.now.tzinfo).timestamp()

        since, now = game.moved_at.timestamp(), self.now.timestamp()
        return sum(
            max(0, min(now, midnight(day + timedelta(1))) - max(since, midnight(day)))
            for day in self.days_called
        )

    # The Cup

    def playing(self, name=None):
        return [one for one in self.games if not one.season and name in (None, *one.names)]

    def play(self, game, points_a_turn):
        place = game.mover
        game.were_late.discard(place)
        self._untold = [one for one in self._untold if one != ("paired", game, place)]
        self._visit(game, points_a_turn)
        if game.season:  # They have seen the result.
            self._untold.remove(("ending", game, place))

    def _visit(self, game, points_a_turn):
        game.scores[game.mover] += TURNS_A_VISIT * points_a_turn
        game.visits, game.moved_at = game.visits + 1, self.now
        if game.visits % 2 == 0 and max(game.scores) >= TARGET:
            self._finish(game)

    def _finish(self, game, forfeit=()):
        game.season, game.forfeit = self.season, forfeit
        self.finished.append(game)
        self.happened["ties"] += game.points(0) == 2
        self._untold += [("ending", game, place) for place in (0, 1)]

    def _meetings(self, *names):
        counting = [one for one in self.finished if one.season == self.season] + self.playing()
        return [one for one in counting if set(names) <= set(one.names)]

    def pair(self):
        while surplus := next(filter(self._is_surplus, self.playing()[::-1]), None):
            self.games.remove(surplus)
            self._untold = [one for one in self._untold if one[1] is not surplus]
        while names := self._next_pair():
            self.games.append(game := CupGame(names, self.now))
            self._untold += [("paired", game, place) for place in (0, 1)]

    def _is_surplus(self, game):
        """After a merge. Only a game that nobody has moved in is dropped."""
        met = self._meetings(*game.names)
        is_too_many = any(len(self.playing(name)) > 2 for name in game.names)
        is_double = sum(not one.season for one in met) > 1
        return not game.visits and (len(met) > 2 or is_double or is_too_many)

    def _next_pair(self):
        free = [one for one in self.members if len(self.playing(one)) < 2]
        free.sort(key=lambda one: (len(self.playing(one)), len(self._meetings(one))))
        pairs = [(self._meetings(*two), two) for two in combinations(free, 2)]
        pairs = [(met, two) for met, two in pairs if len(met) < 2 and all(g.season for g in met)]
        if not pairs:
            return None
        met, two = min(pairs, key=lambda pair: len(pair[0]))
        return met[0].names[::-1] if met else sorted(two, key=self.members.index, reverse=True)

    def cup_table(self, season):
        points, met = Counter(), Counter()
        for game in (one for one in self.finished if one.season == season and not one.is_own_game):
            met[frozenset(game.names)] += 1
            if met[frozenset(game.names)] <= 2:
                points.update({name: game.points(at) for at, name in enumerate(game.names)})
        return dict(points)

    def tell(self, name):
        own = [one for one in self._untold if one[1].names[one[2]] == name]
        self._untold = [one for one in self._untold if one not in own]
        sentences = {
            "paired": "The Cup has paired you with {}.",
            "late": "You were late against {}, so the door played for you.",
        }
        return [
            game.ending(place) if kind == "ending" else sentences[kind].format(game.against(name))
            for kind, game, place in own
            if not (game.season and kind == "paired")
            and not (game.is_own_game and kind == "ending")
        ]

    # The Daily

    def margins(self, day):
        return {name: score - par for name, (score, par) in self.dailies[day].items()}

    def place(self, day, name):
        margins = self.margins(day)
        return 1 + sum(other > margins[name] for other in margins.values())

    def points(self, day, name):
        margins = self.margins(day)
        return 1 + sum(other < margins[name] for other in margins.values()) + (margins[name] > 0)

    def streak(self, name):
        return len(list(takewhile(lambda day: name in self.dailies[day], self.days_called[::-1])))

    def daily_table(self, season):
        points = Counter()
        for day in (day for day in self.days_called[:-1] if f"{day:%Y-%m}" == season):
            points.update({name: self.points(day, name) for name in self.dailies[day]})
        return dict(points)

    def merge(self, old, kept):
        """Of two goes at a Daily the first counts, and a game against oneself does not."""
        for played in self.dailies.values():
            if goes := [played.pop(name) for name in list(played) if name in (old, kept)]:
                played[kept] = goes[0]
        for game in (one for one in self.games if old in one.names):
            if kept not in game.names:
                game.names[game.names.index(old)] = kept
                continue
            game.is_own_game = True
            if not game.season:
                self._finish(game, (game.names.index(old), "resigned"))
        if old in self.members:
            self.members[self.members.index(old)] = None if kept in self.members else kept
            self.members = list(filter(None, self.members))
