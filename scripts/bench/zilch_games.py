"""Many games of Zilch between policies, with no server and seeded dice.

The Master solves each turn that it meets. So the games go forward together, the lowest scores
first, and all that have come to the same turn share its solution.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from itertools import product
from operator import itemgetter
from random import Random

from door.games import GAMES
from door.rules.dice import Dice
from door.rules.game import Action, Lineup
from door.rules.zilch.computers import Policy
from door.rules.zilch.scoring import DICE, SIDES
from door.rules.zilch.state import ROLL, SELECT, STOP, Footing, Position, Race, position_at, race_of

Playing = Generator[Race, None, list[int]]
"""A game: it gives each turn before playing it, and returns the scores in the order of play."""

STANDARD = Race()  # Of a race that stands for rules, its footings do not count.


def seeded_dice(seed: int) -> Dice:
    pick = Random(seed).choice
    faces = range(1, SIDES + 1)
    rolls = [[tuple(sorted(roll)) for roll in product(faces, repeat=n)] for n in range(DICE + 1)]
    return lambda count, sides: pick(rolls[count])


def play_together(games: Iterable[Playing]) -> list[list[int]]:
    results: dict[int, list[int]] = {}
    waiting = defaultdict(list, {0: [(next(game), at, game) for at, game in enumerate(games)]})
    level = 0
    while waiting:
        # A game that a reset has thrown back waits for the next pass.
        level = min(waiting, key=lambda other, level=level: (other < level, other))
        for _, number, game in sorted(waiting.pop(level), key=itemgetter(0)):
            try:
                race = next(game)
            except StopIteration as end:
                results[number] = end.value
            else:
                points = race.own.score + sum(rival.score for rival in race.rivals)
                # A last turn sorts apart, as it cannot be compared with another.
                waiting[points + race.is_last_turn].append((race, number, game))
    return [results[number] for number in sorted(results)]


def by_the_rules(policies: Sequence[Policy], dice: Dice, rules: Race = STANDARD) -> Playing:
    game, places = GAMES["zilch"].rules, tuple(range(len(policies)))
    state = game.start(
        rules._asdict() | {"variant": rules.rules._asdict()}, Lineup(places, places, 0)
    )
    while not state.is_over:
        actions = [ROLL]
        if state.turn.dice:
            keep, rolls_on = policies[state.current](position_at(state))
            actions = [Action(SELECT, state.turn.positions_of(keep)), ROLL if rolls_on else STOP]
        else:
            yield race_of(state, state.current)
        for action in actions:
            state = game.apply(state, state.current, action, dice, 0).state
    return [tally.score for tally in state.tallies.values()]


def lightly(policies: Sequence[Policy], dice: Dice, rules: Race = STANDARD) -> Playing:
    """Quicker, for keeping no state. A test shows that its games come out the same."""
    players, (target, entry, visit) = len(policies), (rules.target, rules.entry, rules.visit)
    footings, turns, turns_left = [Footing(is_on_board=False)] * players, 0, None
    while turns_left != 0:
        turns_left = turns_left and turns_left - 1
        place = (turns // visit + 1) // 2 % 2 if visit else turns % players
        turn_of_round = turns % (2 * visit or 1)
        own, rivals = footings[place], (*footings[place + 1 :], *footings[:place])
        race = Race(own, rivals, turns_left, target, entry, visit, turn_of_round, rules.rules)
        yield race
        banked = take_turn(policies[place], dice, race)
        footings[place] = Footing(own.score + banked) if banked else own.after_a_zilch(race.rules)
        turns += 1
        if turns_left is None and max(footings).score >= target:
            turns_left = players - 1 if not visit else None if turns % (2 * visit) else 0
    return [footing.score for footing in footings]


def take_turn(policy: Policy, dice: Dice, race: Race) -> int:
    total, dice_count = 0, DICE
    while keeps := race.rules.keeps(roll := dice(dice_count, SIDES)):
        keep, rolls_on = policy(Position(roll, total, race))
        total += dict(keeps)[keep]
        if not rolls_on:
            assert race.may_stop(total)
            return total
        dice_count = dice_count - len(keep) or DICE
    return 0
