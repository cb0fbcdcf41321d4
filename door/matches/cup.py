"""The Cup: the door pairs its members for games by post. `scores.scoring` gives the points.

Pairs are made whenever a member looks, so it needs no server and no nightly job.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from door.matches import changes, fair_play, post, seating, storage, summaries
from door.matches.match import Match
from door.matches.paces import InCup
from door.players import contacts, guests, players
from door.scores import contests, news
from door.scores.news import NewsKind
from door.scores.scoring import CUP_MEETINGS
from door.store.store import Store
from door.store.transaction import Transaction

MOST_AT_ONCE = 2
PAIRS_AT_A_TIME = 20


class Meeting(NamedTuple):
    """A game that counts in this season, or will if it ends in time."""

    match_id: int
    other_id: int
    did_begin: bool  # Whether this member played first.
    is_over: bool
    is_untouched: bool  # Nobody has moved yet.


def members(tx: Transaction) -> list[int]:
    """In the order that they joined."""
    query = "SELECT player_id FROM cup_members WHERE lost_match_id IS NULL ORDER BY id"
    return [player_id for (player_id,) in tx.rows(query)]


def join(tx: Transaction, player_id: int) -> None:
    players.require_not_banned(tx, player_id)
    guests.require_member(tx, player_id)
    if not summaries.is_in_the_cup(tx, player_id):
        tx.run("INSERT OR REPLACE INTO cup_members (player_id) VALUES (?)", player_id)
    pair(tx)


def leave(tx: Transaction, player_id: int) -> None:
    """The player gets no new pairings, but the Cup games that they have go on."""
    tx.run("DELETE FROM cup_members WHERE player_id = ?", player_id)


def put_out(tx: Transaction, match_id: int, player_id: int) -> None:
    """Take a player out of the Cup for losing that game on time."""
    tx.run(
        "UPDATE cup_members SET lost_match_id = ? WHERE player_id = ? AND lost_match_id IS NULL",
        *(match_id, player_id),
    )


def let_back(tx: Transaction, match_id: int) -> None:
    tx.run("UPDATE cup_members SET lost_match_id = NULL WHERE lost_match_id = ?", match_id)


async def keep_up(store: Store) -> bool:
    """Make any pairings that are due, and say whether there were any."""
    if is_due := await store.read(_is_due):
        await store.write(pair)
    return is_due


def _is_due(tx: Transaction) -> bool:
    meetings = _meetings_of_members(tx)
    return bool(_surplus_games(meetings) or _next_pair(tx, meetings))


def pair(tx: Transaction) -> None:
    meetings = _meetings_of_members(tx)
    if surplus := _surplus_games(meetings):
        for match in storage.each_readable(tx, surplus):
            changes.discard(tx, match)
        meetings = _meetings_of_members(tx)
    for _ in range(PAIRS_AT_A_TIME):
        if (found := _next_pair(tx, meetings)) is None:
            return
        _begin(tx, *found)
        meetings |= {player_id: _meetings(tx, player_id) for player_id in found}


def _meetings_of_members(tx: Transaction) -> dict[int, list[Meeting]]:
    return {player_id: _meetings(tx, player_id) for player_id in members(tx)}


def _meetings(tx: Transaction, player_id: int) -> list[Meeting]:
    rows = tx.rows(
        "SELECT matches.id, coalesce(merged_into, other.player_id), other.place, phase = 'over',"
        " log = '' FROM ("
        "  SELECT match_id FROM seats WHERE player_id = ?1 AND ended_at IS NULL UNION ALL"
        "  SELECT match_id FROM results WHERE is_cup AND (player_id, contest_id) = (?1, ?2)"
        "  AND NOT is_void) AS own"
        " CROSS JOIN matches ON matches.id = own.match_id AND pace = ?3"
        " CROSS JOIN seats AS other ON other.match_id = matches.id AND +other.player_id != ?1"
        " CROSS JOIN players ON players.id = other.player_id ORDER BY phase != 'over', 5, 1",
        *(player_id, contests.this_season(tx), InCup.name),
    )
    return list(map(Meeting._make, rows))


def _surplus_games(meetings: dict[int, list[Meeting]]) -> list[int]:
    """Games not yet begun that a merge, or a clock put right, has left against the rules."""
    found = set()
    for own in meetings.values():
        met: Counter[int] = Counter()
        playing: list[int] = []
        for match_id, other_id, _, is_over, is_untouched in own:
            is_full = len(playing) >= MOST_AT_ONCE or other_id in playing
            if is_untouched and (is_full or met[other_id] >= CUP_MEETINGS):
                found.add(match_id)
                continue
            met[other_id] += 1
            if not is_over:
                playing.append(other_id)
    return sorted(found)


def _next_pair(tx: Transaction, meetings: dict[int, list[Meeting]]) -> tuple[int, int] | None:
    """The next two members to pair, starting with the one who plays first.

    Those who have met least go first; then those with the fewest games in hand, and in the season.
    """
    in_hand = {one: sum(not met.is_over for met in own) for one, own in meetings.items()}
    free = [one for one in meetings if in_hand[one] < MOST_AT_ONCE and post.has_room(tx, one)]
    free.sort(key=lambda one: (in_hand[one], len(meetings[one])))
    for times_met in range(CUP_MEETINGS):
        for one, other in combinations(free, 2):
            met = [meeting for meeting in meetings[one] if meeting.other_id == other]
            is_due = len(met) == times_met and all(meeting.is_over for meeting in met)
            if is_due and not contacts.are_apart(tx, one, other):
                if met:
                    return (other, one) if met[-1].did_begin else (one, other)
                earlier, later = sorted((one, other), key=list(meetings).index)
                return later, earlier  # One who has just joined can then play at once.
    return None


def _begin(tx: Transaction, first_id: int, second_id: int) -> None:
    game = contests.cup_game(tx.games)
    options, seconds = game.terms_by_post(tx.settings)
    match = storage.insert(tx, Match(0, game, options, InCup(seconds), seats={}))
    seated = match._replace(
        seats={0: seating.seat_for(tx, first_id), 1: seating.seat_for(tx, second_id)}
    )
    seated = seated._replace(is_unrated=fair_play.is_unrated(tx, seated))
    seating.begin(tx, changes.save(tx, match, seated), first=0)
    for player_id, other_id in ((first_id, second_id), (second_id, first_id)):
        news.notify(tx, NewsKind.PAIRED, player_id, other_id=other_id, match_id=match.id)
