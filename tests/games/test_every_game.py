"""What every game must do, whatever its rules."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door.matches import lobby, notation, play, replay, seating, storage
from door.matches.match import Match, Opening, Pace, Phase, Seat
from door.rules import absence
from door.rules.game import Action, Illegal, Lineup, Move
from door.scores.opening import open_store
from door.screens.games import screens_of
from door.settings import Settings
from door.sysop.check import audit
from tests.support.house_rules import drawn
from tests.support.people import enrol
from tests.support.sprint import WITH_SPRINT

SHORT_GAMES = {"zilch_target": 1500, "groan_turns": 5}
BOARDS = {name: (game, Settings(of_games=SHORT_GAMES)) for name, game in WITH_SPRINT.items()}
for seed in range(4):
    own = {"zilch_rules": "own", "zilch_house_rules": {"own": drawn(random.Random(seed))}}
    BOARDS[f"house-rules-{seed}"] = WITH_SPRINT["zilch"], Settings(of_games=SHORT_GAMES | own)
every_game = pytest.mark.parametrize(("game", "board"), BOARDS.values(), ids=BOARDS)


def dice_by(chance):
    return lambda count, sides: tuple(chance.randint(1, sides) for _ in range(count))


def legal_actions(rules, state, register, place):
    tried = (*rules.legal_actions(state, place), *(absence.ACTIONS if register else ()))
    return [
        action
        for action in tried
        if not (register and absence.objection(rules, state, register, place, action))
    ]


def any_legal_move(rules, state, register, places, chance):
    """Mostly the game's own moves, so that games get somewhere."""
    moves = [(at, one) for at in places for one in legal_actions(rules, state, register, at)]
    verbs = [action.verb for _, action in moves]
    weights = [(1 if verb in rules.letters else 0.03) / verbs.count(verb) for verb in verbs]
    return chance.choices(moves, weights)[0]


def no_dice(count, sides):
    raise AssertionError("a refused action rolled dice")


@every_game
@settings(max_examples=25)
@given(seed=st.integers(), seats=st.integers(2, 5))
def test_legal_actions_apply_and_others_are_refused_with_a_reason(game, board, seed, seats):
    rules, chance = game.rules, random.Random(seed)
    places = tuple(range(min(seats, game.most_seats)))
    lineup = Lineup(places, places, chance.choice(places))
    state, register = rules.start(game.options(board), lineup), absence.start(lineup)
    tried = [*absence.ACTIONS, Action("cheat")] + [
        Action(verb, numbers) for verb in rules.letters for numbers in ((), (0,), (1, 0), (9,))
    ]
    while True:
        assert rules.decode(rules.encode(state), rules.version) == state
        assert tuple(rules.scores(state)) == places
        match = Match(1, game, {}, None, dict.fromkeys(places, Seat("Ann")), state=state)
        place = chance.choice(places)
        legal = legal_actions(rules, state, register, place)
        for action in legal:
            absence.apply(rules, state, register, place, action, dice_by(chance), 100)
        for action in (action for action in tried if action not in legal):
            with pytest.raises(Illegal) as refused:
                absence.apply(rules, state, register, place, action, no_dice, 100)
            assert str(screens_of(game).refusal(refused.value, match)).endswith(".")
        if rules.decision(state) is None:
            break
        move = any_legal_move(rules, state, register, places, chance)
        (state, *_), register = absence.apply(rules, state, register, *move, dice_by(chance), 7)
    assert not any(legal_actions(rules, state, register, place) for place in places)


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
        move = any_legal_move(game.rules, match.state, match.register, match.seats, chance)
        match = play.apply(tx, match, *move)
        assert storage.load(tx, match.id) == match
    return match


@every_game
async def test_the_log_replays_to_the_stored_state(site, game, board):
    chance = random.Random(1)
    async with open_store(site.data_dir, board, WITH_SPRINT, dice_by(chance)) as store:
        player_ids = [await enrol(store, name) for name in ("Ann", "Bob", "Cy")]
        for _ in range(25):
            match = await store.write(play_a_match, game, player_ids, chance)
            assert replay.moves(match)[-1].after == match.state
            for frame in replay.frames(match):
                assert all(screens_of(game).describe(frame.match, one) for one in frame.reports)
        found = await store.read(audit)
    assert (found.games, found.problems, found.miscounted) == (25, [], [])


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
    rules, seats = WITH_SPRINT[name].rules, {0: Seat("Ann")}
    if name == "zilch":
        seats[8] = Seat("Bob")
    match = Match(1, WITH_SPRINT[name], {}, Pace(), seats, opening=Opening(opening, 1), log=log)
    written = ""
    for move in notation.read(rules, log):
        written = notation.append(rules, written, move)
    assert written == log.replace("!", "").replace("?", "")
    assert replay.moves(match)[-1].after == rules.decode(state, 1)


@given(numbers=st.lists(st.integers(-3, 120)), dice=st.lists(st.integers(1, 100)))
def test_any_number_comes_back_from_the_log(numbers, dice):
    rules, move = (
        WITH_SPRINT["sprint"].rules,
        Move(11, Action("roll", tuple(numbers)), tuple(dice), 5),
    )
    log = notation.append(rules, notation.append(rules, "", move), move)
    assert list(notation.read(rules, log)) == [move, move]
