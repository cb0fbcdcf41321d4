"""Each match's log must keep the rules, and lead to its stored state and to one result a person."""


def audit(books):
    for game in books.games.values():
        if game.foul:
            yield f"Games: game {game.id} has {game.foul}"
        for what, stored, replayed in _facts(game, game.referee):
            if stored != replayed:
                yield f"Games: game {game.id} has the {what} {stored}; its log gives {replayed}"


def _facts(game, referee):
    yield "state", referee.position_in(game.state), referee.position()
    if game.is_by_post and not referee.is_over:
        yield "door still playing", False, referee.is_standing_in
    yield "ending", game.phase == "over", referee.is_over
    results = [
        (player_id, referee.scores[place], place in referee.winners)
        for place, player_id in game.people.items()
        if referee.is_over
    ]
    stored = [(one.player_id, one.score, bool(one.has_won)) for one in game.results]
    yield "results", sorted(stored), sorted(results)
