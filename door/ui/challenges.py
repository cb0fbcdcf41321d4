"""Making a challenge, and answering one or an invitation."""

from door.call.call import Call
from door.core.plugin import Plugin
from door.matches import lobby, post
from door.matches.match import Match
from door.ui import match_words, times
from door.ui.name_picker import NamePicker
from door.ui.screen import Screen


async def challenge_somebody(call: Call, game: Plugin) -> None:
    _, seconds = game.terms_by_post(call.settings)
    advice = (
        f"You take turns as you call, with {times.span(seconds)} for each visit. "
        "Name a player, or press Enter alone for anybody."
    )
    picker = NamePicker(call, "By post", "Opponent:", advice)
    opponent = await picker.pick()
    if not picker.is_cancelled:
        await challenge(call, game, opponent.id if opponent else None)


async def challenge(call: Call, game: Plugin, opponent_id: int | None) -> None:
    match = await call.store.write(post.challenge, game.name, call.player.id, opponent_id)
    await game.screens.resume(call, match)


async def answer_challenge(screen: Screen, match: Match) -> Match | None:
    """The match, if they accept. Esc leaves the question for another time."""
    store, player_id = screen.store, screen.call.player.id
    challenger = match_words.short(match.seats[0].name)
    said = await screen.yes_or_no(f"Play {challenger} at {match.game.title} by post?")
    if said is False:
        await store.write(post.decline, match.id, player_id)
    return await store.write(post.accept, match.id, player_id) if said else None


async def answer_invitation(screen: Screen, match: Match) -> Match | None:
    store, player_id = screen.store, screen.call.player.id
    opener = match_words.short(match.seats[match.opener].name)
    said = await screen.yes_or_no(f"Join {opener}'s table?")
    if said is False:
        await store.write(lobby.decline, match.id, player_id)
    return await store.write(lobby.join, match.id, player_id) if said else None
