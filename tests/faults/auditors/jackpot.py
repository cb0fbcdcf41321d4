"""The ledger must add up, and hold just what the games fed and won, each under its player."""

from collections import Counter

from tests.faults.auditors.books import differences


def audit(books):
    pot, last_kind = 0, "won"  # As a new pot is seeded, like one that is just won.
    for row in books.ledger:
        pot += row.points
        if row.pot != pot or (row.kind == "won" and pot):
            yield f"Jackpot: entry {row.id} leaves {row.pot}, after {row.kind} {row.points}"
        if (row.kind == "seed") != (last_kind == "won"):
            yield f"Jackpot: entry {row.id} is {row.kind}, after {last_kind}"
        if row.kind == "seed" and row.points != books.jackpot_seed:
            yield f"Jackpot: entry {row.id} seeds {row.points}"
        pot, last_kind = row.pot, row.kind

    def holder(player_id):
        """The forgotten cannot be told apart."""
        return None if books.person(player_id) in books.gone else books.person(player_id)

    entered = Counter(
        (holder(row.player_id), row.points) for row in books.ledger if row.kind in ("fed", "won")
    )
    played = Counter(
        (holder(game.people[0]), points)
        for game in books.games.values()
        if not game.contest_id
        for points in (*game.referee.fed, *(-won for won in game.referee.won))
    )
    for difference in differences(entered, played):
        yield f"Jackpot: of entries by player and points, {difference}"
