"""What every game must do, whatever its rules."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door.core.game import ABANDON, CALL_BACK, HANG_UP, RESIGN, TIME_OUT, Action, Illegal, Lineup
from door.matches import lobby, notation, play, replay, seating, storage
from door.matches.match import Match, Phase, Seat
from door.scores.opening import open_store
from door.settings import Settings
from door.sysop.check import audit
from tests.support.people import enrol
from tests.support.sprint import WITH_SPRINT

every_game = pytest.mark.parametrize("game", WITH_SPRINT.values(), ids=WITH_SPRINT)
COMMON = (RESIGN, TIME_OUT, HANG_UP, CALL_BACK, ABANDON)
SHORT_GAMES = Settings(of_games={"zilch_target": 1500, "groan_turns": 5})


def dice_by(chance):
    return lambda count, sides: tuple(chance.randint(1, sides) for _ in range(count))


def any_legal_move(rules, state, places, chance):
    """Mostly the game's own moves, so that games get somewhere."""
    moves = [(place, action) for place in places for action in rules.legal_actions(state, place)]
    verbs = [action.verb for _, action in moves]
    weights = [(1 if verb in rules.letters else 0.03) / verbs.count(verb) for verb in verbs]
    return chance.choices(moves, weights)[0]


def no_dice(count, sides):
    raise AssertionError("a refused action rolled dice")


@every_game
@settings(max_examples=25)
@given(seed=st.integers(), seats=st.integers(2, 5))
def test_legal_actions_apply_and_others_are_refused_with_a_reason(game, seed, seats):
    rules, chance = game.rules, random.Random(seed)
    places = tuple(range(min(seats, game.most_seats)))
    state = rules.start(game.options(SHORT_GAMES), Lineup(places, places, chance.choice(places)))
    tried = [*COMMON, Action("cheat")] + [
        Action(verb, numbers) for verb in rules.letters for numbers in ((), (0,), (1, 0), (9,))
    ]
    while True:
        assert rules.decode(rules.encode(state)) == state
        assert tuple(rules.scores(state)) == places
        match = Match(1, game, {}, None, dict.fromkeys(places, Seat("Ann")), state=state)
        place = chance.choice(places)
        legal = rules.legal_actions(state, place)
        for action in legal:
            rules.apply(state, place, action, dice_by(chance), 100)
        for action in (action for action in tried if action not in legal):
            with pytest.raises(Illegal) as refused:
                rules.apply(state, place, action, no_dice, 100)
            assert game.screens.explain(refused.value, match).endswith(".")
        if rules.decision(state) is None:
            break
        state = rules.apply(
            state, *any_legal_move(rules, state, places, chance), dice_by(chance), 7
        ).state
    assert not any(rules.legal_actions(state, place) for place in places)


def play_a_match(tx, game, player_ids, chance):
    first, *others = player_ids[: game.most_seats]
    tx.run("UPDATE players SET openings_clear_at = 0")  # These come faster than the limit.
    match = (
        lobby.open_table(tx, game.name, first) if others else lobby.play_alone(tx, game.name, first)
    )
    for other in others:
        match = lobby.join(tx, match.id, other)
    match = seating.begin(tx, match) if others else match
    while match.phase is Phase.PLAYING:
        match = play.apply(tx, match, *any_legal_move(game.rules, match.state, match.seats, chance))
        assert storage.load(tx, match.id) == match
    return match


@every_game
async def test_the_log_replays_to_the_stored_state(site, game):
    chance = random.Random(1)
    async with open_store(site.data_dir, SHORT_GAMES, WITH_SPRINT, dice_by(chance)) as store:
        player_ids = [await enrol(store, name) for name in ("Ann", "Bob", "Cy")]
        for _ in range(25):
            match = await store.write(play_a_match, game, player_ids, chance)
            assert replay.moves(match)[-1].after == match.state
            for frame in replay.frames(match):
                assert all(game.screens.describe(frame.match, one) for one in frame.reports)
        found = await store.read(audit)
    assert (found.games, found.problems) == (25, [])


@pytest.mark.parametrize(
    ("name", "opening", "log", "state"),
    [
        (
            "groan",
            "[3, 0, 0, 0]",
            "r:666@100 s! r:888@140 r:771? r:123 Q",
            "[0, 0, 54, 0, 1, 2, 3]",
        ),
        (
            "zilch",
            "[[[0,1,0,0,0,0,0,0,0,0,0,0,0,0,0],[8,1,0,0,0,0,0,0,0,0,0,0,0,0,0]],8,2000,500,1,"
            "[[],[],[],0,0],[[],[],[],0,0],null,null,0]",
            "8r:111234 8k012 8s! H T",
            "[[[0,1,0,0,0,0,1,0,1,1,1,1,0,0,0],[8,1,1000,1,0,1000,0,0,0,0,0,0,0,1,0]],8,2000,500,3,"
            "[[],[],[],0,0],[[1,1,1,2,3,4],[0,1,2],[],0,1],null,null,0]",
        ),
    ],
)
def test_what_version_1_stored_still_means_the_same(name, opening, log, state):
    """If this fails, a game's `version` must go up, with a migration."""
    rules = WITH_SPRINT[name].rules
    match = Match(1, WITH_SPRINT[name], {}, None, {}, opening=opening, log=log)
    played = replay.moves(match)
    assert rules.version == 1 and rules.encode(played[0].before) == opening
    written = ""
    for move in notation.read(rules, log):
        written = notation.append(rules, written, move)
    assert written == log
    assert rules.encode(played[-1].after) == state
