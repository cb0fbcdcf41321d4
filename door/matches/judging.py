"""Judging a game's moves, once it is over: for its review, and for the accuracy on a card."""

from functools import lru_cache

from door.aside import aside
from door.core.review import Review
from door.matches import replay, storage
from door.matches.match import Match
from door.store.store import Store
from door.store.transaction import Transaction

REVIEWS_REMEMBERED = 16


class _Game:
    """A match that is compared by its moves, and so can be remembered."""

    def __init__(self, match: Match) -> None:
        self.match, self._key = match, (match.game, match.opening, match.log)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Game) and self._key == other._key


def review(match: Match, place: int) -> Review | None:
    """It is slow, so do it `aside`. None for a game with no moves, or no way to judge them."""
    return _review(_Game(match), place) if match.log else None


@lru_cache(maxsize=REVIEWS_REMEMBERED)
def _review(game: _Game, place: int) -> Review | None:
    return game.match.game.rules.review(replay.moves(game.match), place)


async def judge(store: Store, results: list[tuple[int, int, int]]) -> None:
    """Each is a result, its match and its player, from `summaries.unjudged`."""
    for result_id, match_id, player_id in results:
        found = None
        for match in await store.read(_readable, match_id):
            if (place := match.place_of(player_id)) is not None:
                found = await aside(review, match, place)
        choices = found.choices if found else ()
        await store.write(_note, result_id, len(choices), sum(choices))


def _readable(tx: Transaction, match_id: int) -> list[Match]:
    return list(storage.each_readable(tx, [match_id]))


def _note(tx: Transaction, result_id: int, choices: int, good_choices: int) -> None:
    tx.run(
        "UPDATE results SET choices = ?, good_choices = ? WHERE id = ?",
        choices,
        good_choices,
        result_id,
    )
