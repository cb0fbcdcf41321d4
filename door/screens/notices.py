"""What a player is told once, in words."""

from door.matches.match import Match
from door.matches.notices import Ending, EventPlace, Note, Notice
from door.plugin import Games
from door.scores.news import NewsKind
from door.screens import match_words
from door.view.text import Text, joined, plain, say

_NOTES: dict[str, str] = {
    NewsKind.DECLINED: "{other} declined your challenge.",
    NewsKind.UNANSWERED: "Your {game} challenge was not taken up by {other}.",
    NewsKind.SEAT_LOST: "Your line dropped, so you lost your seat at {game}.",
    NewsKind.PLAYED_FOR: "You were late against {other}, so the door played for you.",
    NewsKind.PAIRED: "The Cup has paired you with {other}.",
}


def in_words(notice: Notice, player_id: int, games: Games) -> Text:
    match notice:
        case Ending(_, match, is_out_of_the_cup):
            after = ["The sysop has voided it."] if match.is_void else []
            if is_out_of_the_cup:
                after.append("You are out of the Cup.")
            return joined(" ", [_ending(match, player_id), *map(plain, after)])
        case EventPlace(_, event, None, _):
            return say("[value]{event}[/] is over. You had no score in it.", event=event.name)
        case EventPlace(_, event, standing, out_of):
            assert standing
            sentence = "You came [value]{place}[/] of {out_of} in [value]{event}[/]."
            place = match_words.ordinal(standing.rank)
            return say(sentence, place=place, out_of=plain(out_of), event=event.name)
        case Note(_, kind, other_name, game):
            nobody = "anybody" if kind == NewsKind.UNANSWERED else "Somebody"
            title = games[game].title if game in games else "game"
            return say(_NOTES[kind], other=other_name or plain(nobody), game=plain(title))


def _ending(match: Match, player_id: int) -> Text:
    place = match.place_of(player_id) or 0
    own, title = match.seats[place], plain(match.title)
    if match.pace.contest:
        why = "it was cancelled" if match.pace.contest.is_cancelled else "time ran out"
        sentence = "{title}: {why}, so you scored the {score} that you had saved."
        return say(sentence, title=title, why=plain(why), score=own.score)
    at, best = next(one for one in match_words.finishing_order(match) if one[0] != place)
    if own.has_resigned:
        is_late = match_words.ran_out_of_time(match, place)
        did = "ran out of time" if is_late else "resigned"
        sentence = f"you {did} against {{other}}, and [loss]lost[/]"
    elif own.has_won and best.has_resigned:
        did = "ran out of time" if match_words.ran_out_of_time(match, at) else "resigned"
        sentence = f"{{other}} {did}, so [good]you won[/]"
    elif own.has_won and best.has_won:
        sentence = "you [good]tied[/] with {other}, on {score}"
    elif own.has_won:
        sentence = "[good]you beat[/] {other}, {score} to {theirs}"
    elif best.has_won:
        sentence = "you [loss]lost[/] to {other}, {score} to {theirs}"
    else:
        sentence = "nobody played on against {other}, so there was no winner"
    return say(
        f"{{title}}: {sentence}.", title=title, other=best.name, score=own.score, theirs=best.score
    )
