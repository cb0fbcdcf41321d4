"""Whoever was merged or forgotten keeps only their place in old games. Nobody waits for a ban."""

from collections import Counter

# What may still refer to a player who is gone.
KEPT = {"seats.player_id", "results.player_id", "ledger.player_id", "matches.opener_id"}
KEPT_IF_FORGOTTEN = {*KEPT, "call_counts.player_id"}


def audit(books):
    for column, player_ids in books.references.items():
        for player in (books.players[one] for one in sorted(player_ids & books.gone)):
            if column not in (KEPT if player.merged_into else KEPT_IF_FORGOTTEN):
                yield f"Players: {column} has player {player.id}, who is gone"
    for game in books.games.values():
        holders = [seat.player_id for seat in game.seats.values() if seat.player_id]
        if len(set(holders)) < len(holders):
            yield f"Players: game {game.id} has one player in two seats"
        absent = books.unlisted if game.is_by_post else books.gone
        for seat in game.seats.values() if game.phase == "playing" else ():
            if seat.player_id in absent and not seat.has_resigned:
                yield f"Players: game {game.id} waits for player {seat.player_id}, who cannot come"
    labels = Counter(one.label.casefold() for one in books.players.values() if not one.is_gone)
    for label in (label for label, holders in labels.items() if holders > 1 or not label):
        yield f"Players: {labels[label]} are shown as {label!r}"
