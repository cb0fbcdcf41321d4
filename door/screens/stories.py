"""The board's news in words: for the main menu, the News and its bulletin.

An item always gets the same one of its kind's sentences, so the news reads the same each time.
"""

from collections.abc import Sequence
from datetime import date

from door.plugin import Games
from door.scores import calendar, honours, league, scoring, standings
from door.scores.contests import ContestKind
from door.scores.news import DayLog, GameFacts, NewsItem, NewsKind
from door.scores.reporting import TitleRace
from door.screens import margins, match_words
from door.settings import Settings
from door.text import counted
from door.view.text import Text, joined, plain, say, value

CALLERS_NAMED = 8
UPSET_RATING = 150
LEAST_RUN_OF_WINS = 3
CLOSE_SHARE, ROUT_SHARE = 0.95, 0.55  # The loser's score, of the winner's.
CLOSE_DAILY = 3
LAST_DAYS = 7
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# {who} is "You" to that player, and so must begin its sentence.
_SENTENCES: dict[str, tuple[str, ...]] = {
    NewsKind.JACKPOT: (
        "{who} won the Jackpot of {points}",
        "Three JACKPOTs! {who} emptied a pot of {points}",
        "{who} struck gold: a Jackpot of {points}",
    ),
    NewsKind.LEAD: ("{who} took the lead in {table} with {points}",),
    NewsKind.RECORD: ("{who} set a {table} record of {points}",),
    NewsKind.TITLE: ("{who} [value]won {title}![/]",),
    NewsKind.BOARD_TITLE: ("{board} [value]is the top board of season {contest}![/]",),
    NewsKind.DAY_WON: (
        "{who} won {daily}, {margin}",
        "{who} topped a Daily of {field}, {margin}",
        "The Daily went to {name}, {margin}",
        "{who} took the Daily ahead of {other}, finishing {margin}",
    ),
    NewsKind.DAY_PLACED: ("{who} came {place} of {out_of} in {daily}, for {earned}",),
    NewsKind.STREAK: (
        "{names} played a {nth} Daily in a row",
        "That is {run} Dailies running for {names}",
    ),
    NewsKind.STREAK_BROKEN: (
        "After {run} days in a row, {name} missed a Daily",
        "A Daily streak of {run} days came to an end for {name}",
    ),
    NewsKind.FEAT: ("{who} earned [value]{feat}[/], for {deed}",),
    NewsKind.OVERTAKEN: ("{other} overtook you in {table}",),
    NewsKind.EVENT_ADDED: ("A new {game} event: [value]{contest}[/]",),
    NewsKind.EVENT_CANCELLED: ("[value]{contest}[/] is cancelled",),
}
_OVERTAKING: dict[str, tuple[str, ...]] = {
    NewsKind.LEAD: (
        "{who} took the lead in {table} from {other}, with {points}",
        "{who} knocked {other} off the top of {table}, with {points}",
    ),
    NewsKind.RECORD: (
        "{who} set a {table} record of {points}, taking it from {other}",
        "The {table} record passed from {other} to {name}, with {points}",
    ),
}
_BETTERING: dict[str, tuple[str, ...]] = {
    NewsKind.LEAD: ("{who} raised the score to beat in {table} to {points}",),
    NewsKind.RECORD: ("{who} pushed the {table} record up to {points}",),
}
_HARD_DAILY = (
    "The coach beat everybody in the Daily. {name} came closest, {behind} behind",
    "Nobody beat the coach in the Daily, which {name} won from {other}",
)
_DAILY_RUN = (
    "{who} won the Daily for the {nth} time running, {margin}",
    "A {nth} Daily win in a row for {name}, {margin}",
)
_SOLE_TITLE = "{names} [value]is the {table} champion[/] of season {contest}, with {points}"
_SHARED_TITLE = "{names} [value]share the {table} title[/] of season {contest}, with {points}"
_CLOSE_DAILY = (
    "{who} edged out {other} in the Daily by {gap}",
    "Only {gap} split {name} from {other} at the top of the Daily",
)
# {where} is "in the Cup", or "at" and the game's name.
_GAMES = {
    "no winner": ("{name} and {other} left a game unfinished {where}",),
    "computer": (
        "A computer beat both {name} and {other} {where}",
        "{name} and {other} took on a computer {where}, and lost",
    ),
    "tie": (
        "{name} and {other} could not be parted {where}: {score} each",
        "A dead heat {where}: {name} and {other} both made {score}",
    ),
    "forfeit": (
        "{other} forfeited to {name} {where}",
        "{name} won by forfeit {where}, against {other}",
    ),
    "comeback": (
        "{name} came from {deficit} behind to beat {other} {where}",
        "{other} led by {deficit} {where}, and {name} won all the same",
        "Down by {deficit} {where}, {name} fought back to beat {other}",
    ),
    "upset": (
        "An upset {where}: {name} beat {other}, who was rated {points} higher",
        "{name} defied the ratings to beat {other} {where}, {score} to {theirs}",
    ),
    "crowd": (
        "{name} won a table of {out_of} {where}, with {other} second",
        "Of {out_of} players {where}, {name} came out on top with {score}",
    ),
    "close": (
        "{name} pipped {other} by {gap} {where}",
        "{name} scraped past {other} {where}, {score} to {theirs}",
        "{other} fell {gap} short of {name} {where}",
    ),
    "nil": (
        "{name} whitewashed {other} {where}, {score} to nil",
        "{other} ended with nothing {where}, against {score} for {name}",
    ),
    "rout": (
        "{name} thrashed {other} {where}, {score} to {theirs}",
        "{name} left {other} standing {where}, {score} to {theirs}",
        "It was no contest {where}: {name} {score}, {other} {theirs}",
    ),
    "win": (
        "{name} beat {other} {where}, {score} to {theirs}",
        "{name} saw off {other} {where}, {score} to {theirs}",
        "{name} got the better of {other} {where}, by {gap}",
        "{name} outscored {other} {where}, {score} to {theirs}",
    ),
}
_TOLD_ALREADY = (scoring.CHAMPION, scoring.DAY_WON)  # Feats whose deed is news in its own right.
_FRONT_PAGE_FIRST: tuple[str, ...] = (
    *(NewsKind.TITLE, NewsKind.BOARD_TITLE, NewsKind.JACKPOT, NewsKind.RECORD, NewsKind.DAY_WON),
    *(NewsKind.GAME, NewsKind.LEAD, NewsKind.EVENT_ADDED, NewsKind.EVENT_CANCELLED, NewsKind.FEAT),
    *(NewsKind.STREAK_BROKEN, NewsKind.STREAK),
)


def headline(
    item: NewsItem,
    games: Games,
    settings: Settings,
    reader: int | None = None,
    today: str = "",
    alike: Sequence[NewsItem] = (),
) -> Text:
    """One item as a sentence. Given `today`, it is for the main menu, and names a Daily's day.

    `alike` are the items that share the sentence, such as a title's joint champions.
    """
    if item.game:
        return _game_story(item, item.game, games)
    ladder = standings.every_ladder(games).get(item.subject)
    game = games.get(item.subject or item.contest_game)
    feat = honours.every_feat(games).get(item.subject)
    if item.kind == NewsKind.FEAT and feat is None:
        return ()
    table = ladder.title if ladder else item.subject
    is_season = item.contest_kind == ContestKind.SEASON
    return say(
        _SENTENCES[item.kind][0] if today else _pick(_sentences_for(item, alike), item),
        who="You" if reader and item.player_id == reader else item.name,
        name=item.name,
        names=_listed([one.name for one in alike or [item]]),
        behind=-item.points,
        other=item.other_name,
        board=league.name_of(item.subject, settings),
        points=item.points,
        earned=value(counted(item.points, "point")),
        table=plain(table),
        game=plain(game.title if game else "game"),
        contest=item.contest,
        title=f"{table} in season {item.contest}" if is_season else item.contest,
        daily=plain(_daily_of(item.contest, today)),
        margin=plain(margins.in_full(item.points)),
        field=plain(_spelt(item.out_of)),
        gap=plain(_points(item.place)),
        place=plain(item.place),
        out_of=plain(item.out_of),
        run=item.run,
        nth=value(match_words.ordinal(item.run)),
        feat=feat and feat.title,
        deed=plain(feat and feat.earned_by),
    )


def _sentences_for(item: NewsItem, alike: Sequence[NewsItem]) -> tuple[str, ...]:
    if item.kind == NewsKind.TITLE and alike:
        return (_SHARED_TITLE if len(alike) > 1 else _SOLE_TITLE,)
    if item.kind == NewsKind.DAY_WON and item.run >= LEAST_RUN_OF_WINS:
        return _DAILY_RUN
    if item.kind in _OVERTAKING and item.other_id:
        return (_BETTERING if item.other_id == item.player_id else _OVERTAKING)[item.kind]
    if item.kind == NewsKind.DAY_WON and item.other_id and item.place <= CLOSE_DAILY:
        return _CLOSE_DAILY
    if item.kind == NewsKind.DAY_WON and not item.other_id:  # Alone, or one of several.
        return _SENTENCES[item.kind][:1]
    if item.kind == NewsKind.DAY_WON and item.points < 0:
        return _HARD_DAILY
    return _SENTENCES[item.kind]


def _pick(sentences: Sequence[str], item: NewsItem) -> str:
    return sentences[item.serial % len(sentences)]


def _game_story(item: NewsItem, game: GameFacts, games: Games) -> Text:
    shape = _shape_of(item, game)
    title = games[game.name].title if game.name in games else game.name
    story = say(
        _pick(_GAMES[shape], item),
        name=item.name,
        other=item.other_name,
        where=plain("in the Cup" if game.is_cup else f"at {title}"),
        score=game.score,
        theirs=game.theirs,
        gap=game.score - game.theirs,
        deficit=game.comeback,
        points=item.points,
        out_of=plain(_spelt(item.out_of)),
    )
    if item.place >= LEAST_RUN_OF_WINS:
        ended = "That ends a run of {wins} wins for {name}"
        sequel = say(ended, wins=plain(_spelt(item.place)), name=item.other_name)
        return joined(". ", [story, sequel])
    if item.run >= LEAST_RUN_OF_WINS and shape != "tie":
        made = "That is {wins} wins in a row for {name}"
        return joined(". ", [story, say(made, wins=plain(_spelt(item.run)), name=item.name)])
    return story


def _shape_of(item: NewsItem, game: GameFacts) -> str:
    """Which sentences of `_GAMES` suit the game: the first kind below that is true of it."""
    truths = {
        "no winner": not game.has_winner,
        "computer": not game.has_won,
        "tie": game.has_other_won,
        "forfeit": game.is_forfeit,
        "comeback": game.comeback and item.out_of == 2,
        "upset": item.points >= UPSET_RATING,
        "crowd": item.out_of > 2,
        "close": game.theirs >= CLOSE_SHARE * game.score,
        "nil": not game.theirs,
        "rout": game.theirs <= ROUT_SHARE * game.score,
    }
    return next((shape for shape, is_true in truths.items() if is_true), "win")


def of_day(log: DayLog, games: Games, settings: Settings, reader: int | None = None) -> list[Text]:
    """The biggest stories first."""
    groups: dict[object, list[NewsItem]] = {}
    for item in reversed(_worth_telling(log)):
        is_of_a_season = item.kind == NewsKind.TITLE and item.contest_kind == ContestKind.SEASON
        is_shared = is_of_a_season or item.kind == NewsKind.STREAK
        key = (item.contest_id, item.subject, item.run) if is_shared else item
        groups.setdefault(key, []).append(item)
    in_order = sorted(groups.items(), key=lambda pair: _FRONT_PAGE_FIRST.index(pair[1][0].kind))
    told = (
        headline(alike[0], games, settings, reader, alike=() if key is alike[0] else alike)
        for key, alike in in_order
    )
    return list(filter(None, told))


def _worth_telling(log: DayLog) -> list[NewsItem]:
    """The day's items, without the dull ones.

    Those are a lead that was lost again that day, a feat whose deed has a story of its own, and a
    Daily whose only player did not beat the coach.
    """
    told, leads = [], set()
    jackpots = {item.player_id for item in log.items if item.kind == NewsKind.JACKPOT}
    for item in log.items:  # The latest first.
        is_dull = item.kind == NewsKind.LEAD and item.subject in leads
        if item.kind in (NewsKind.LEAD, NewsKind.RECORD):
            leads.add(item.subject)
        elif item.kind == NewsKind.FEAT:
            is_jackpot = item.subject == NewsKind.JACKPOT and item.player_id in jackpots
            is_dull = is_jackpot or item.subject in _TOLD_ALREADY
        elif item.kind == NewsKind.DAY_WON:
            is_dull = item.out_of == 1 and item.points <= 0
        if not is_dull:
            told.append(item)
    return told


def _listed(names: Sequence[str]) -> Text:
    *others, last = (say("{name}", name=name) for name in names)
    return joined(" and ", [joined(", ", others), last])


def at_stake(race: TitleRace) -> Text:
    sentence = "{chaser} needs {gap} to catch {leader} in the {title}"
    if not race.gap:
        sentence = "{leader} and {chaser} are level in the {title}, on {points}"
    if race.days_left == 0:
        sentence += ", and the season ends today"
    elif race.days_left is not None and race.days_left < LAST_DAYS:
        sentence += f", with {_spelt(race.days_left + 1)} days to go"
    gap, title = value(_points(race.gap)), plain(race.title)
    names = {"leader": race.leader, "chaser": race.chaser}
    return say(sentence, **names, gap=gap, title=title, points=race.points)


def callers(log: DayLog, most: int = CALLERS_NAMED) -> Text:
    names = joined(", ", (say("{name}", name=name) for name in log.callers[:most]))
    if (more := log.calls - len(log.callers[:most])) > 0 and names:
        return say("Last callers: {names} and {more} more", names=names, more=plain(more))
    return names and say("Last callers: {names}", names=names)


def dated(day: str) -> str:
    return f"{_WEEKDAYS[date.fromisoformat(day).weekday()]} {day}"


def _daily_of(day: str, today: str) -> str:
    if not today:
        return "the Daily"
    return "yesterday's Daily" if day == calendar.shifted(today, -1) else f"the Daily of {day}"


def _spelt(number: int) -> str:
    return _SMALL_NUMBERS[number] if 0 <= number < len(_SMALL_NUMBERS) else str(number)


def _points(number: int) -> str:
    return f"{_spelt(number)} point{'' if number == 1 else 's'}"
