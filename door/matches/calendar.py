"""Keeping up with the date. Any process may do it, however long nothing has run."""

from door.errors import Refusal
from door.scores import contests, news, seasons, standings
from door.scores.news import NewsKind
from door.store.transaction import Transaction


def is_behind(tx: Transaction) -> bool:
    return seasons.is_due_to_end(tx) or bool(contests.due(tx))


def advance(tx: Transaction) -> None:
    seasons.current(tx)
    for contest in contests.due(tx):
        from door.scores import settling  # Most doors never need it.

        _finish_games(tx, contest.id)
        settling.settle(tx, contest)
        tx.run("DELETE FROM spent_entries WHERE contest_id = ?", contest.id)


def end_season(tx: Transaction) -> None:
    advance(tx)
    seasons.begin_next(tx)
    advance(tx)


def cancel_event(tx: Transaction, event_id: int) -> None:
    event = contests.get(tx, event_id)
    if event.is_over(tx.now):
        raise Refusal(f"{event.name} is over already.")
    _finish_games(tx, event_id)
    tx.run("UPDATE contests SET is_cancelled = 1, is_settled = 1 WHERE id = ?", event_id)
    news.report(tx, NewsKind.EVENT_CANCELLED, subject=event.name)
    standings.announce_change(tx)


def _finish_games(tx: Transaction, contest_id: int) -> None:
    """One that is left unfinished scores what was saved."""
    from door.core.game import RESIGN
    from door.matches import play, storage

    query = (
        "SELECT id FROM entries JOIN matches ON id = match_id"
        " WHERE entries.contest_id = ? AND phase = 'playing' ORDER BY id"
    )
    for match in storage.readable(tx, query, contest_id):
        play.apply(tx, match, 0, RESIGN)
