import json
import random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door.games import GAMES
from door.rules import absence
from door.rules.absence import ABANDON, CALL_BACK, HANG_UP, SIT, STAND, TIME_OUT
from door.rules.game import RESIGN, Action, Illegal, Lineup
from door.rules.zilch import turns
from door.rules.zilch.game import Zilch
from door.rules.zilch.state import ROLL, SELECT, STOP, ZilchEvent, ZilchRefusal
from tests.support.rigged import scripted

RULES = GAMES["zilch"].rules


class Table(NamedTuple):
    """A state, with who is at the table. It reads as the state does."""

    state: object
    register: dict

    def __getattr__(self, name):
        return getattr(self.state, name)

    @property
    def decision(self):
        return absence.decision(RULES, *self)


def game(players=3, target=10_000, computers=0):
    """At places 0, 1, 2..., with the first to play."""
    places = tuple(range(players))
    lineup = Lineup(places, places[: players - computers], 0)
    return Table(RULES.start({"target": target, "entry": 500}, lineup), absence.start(lineup))


def after(table, action, place=None, roll="", dice=None):
    place = table.current if place is None else place
    step, register = absence.apply(RULES, *table, place, action, dice or scripted(roll), 0)
    return Table(step.state, register)


def rolling(state, *rolls):
    """Roll each in turn, keeping the best in between."""
    for roll in rolls:
        state = after(state, ROLL, roll=roll)
        if state.turn.dice:
            state = after(state, Action(SELECT, turns.most_points(state)))
    return state


def banking(state, *rolls):
    return after(rolling(state, *rolls), STOP)


def zilching(state):
    return rolling(state, "123446", "23446")


def test_the_first_bank_says_how_much_is_missing():
    with pytest.raises(Illegal) as refused:
        banking(game(), "153446")
    assert (refused.value.reason, refused.value.numbers) == (ZilchRefusal.UNDER_THE_ENTRY, (350,))
    state = banking(banking(game(2), "555234"), "555234")
    assert banking(state, "523446").tallies[0].score == 550


def test_hot_dice_roll_all_six_and_carry_the_points():
    state, [event], *_ = RULES.apply(
        rolling(game(), "111234", "555").state, 0, ROLL, scripted("123446"), 0
    )
    assert (state.turn.kept, state.turn_total, event.kind) == ((), 1500, ZilchEvent.HOT_DICE)


def test_three_zilches_reset_the_score_but_not_the_entry():
    state = banking(game(2), "111234")
    for streak in (1, 2, 0):
        state = zilching(banking(state, "555234"))
        assert (state.tallies[0].zilches, state.tallies[0].score) == (streak, 1000 if streak else 0)
    assert state.tallies[0].is_on_board


def test_the_final_round_gives_each_other_player_one_turn_and_ties_share():
    state = banking(zilching(game(target=1000)), "111234")
    assert (state.still_to_play, state.current) == ((0, 2), 2)
    assert zilching(banking(state, "111234")).winners == (1, 2)


def test_a_final_round_goes_on_without_the_player_who_began_it():
    state = after(banking(game(target=1000), "111234"), RESIGN, 0)
    assert zilching(banking(state, "555234")).winners == (1,)


def test_an_earlier_seat_resigning_leaves_the_turn_where_it_was():
    state = rolling(zilching(game()), "123446")
    resigned = after(state, RESIGN, 0)
    assert (resigned.turn, resigned.decision) == (state.turn, state.decision)
    assert after(resigned, RESIGN, 1).winners == (2,)


def test_the_clock_banks_what_it_may_and_twice_stands_the_player():
    assert after(rolling(game(), "111234"), TIME_OUT).tallies[0].score == 1000
    state = after(rolling(game(2), "123446"), TIME_OUT)
    assert (state.tallies[0].score, state.tallies[0].zilches, state.current) == (0, 0, 1)
    state = after(zilching(state), TIME_OUT)
    assert state.register[0].is_standing and zilching(state).current == 1


def test_standing_gives_up_the_turn_and_all_standing_ends_the_game():
    state = after(rolling(game(2), "111234"), STAND)
    assert (state.current, state.tallies[0].score, state.tallies[0].zilches) == (1, 0, 0)
    assert zilching(after(state, SIT, 0)).current == 0
    assert after(state, STAND).winners == ()


def test_a_dropped_player_keeps_the_present_decision_and_is_then_passed():
    state = after(rolling(game(2), "111234"), HANG_UP, 0)
    assert state.current == 0
    state = zilching(after(state, TIME_OUT))
    assert state.current == 1
    assert zilching(after(state, CALL_BACK, 0)).current == 0


def test_a_player_who_drops_during_anothers_turn_gets_their_next_decision_even_a_last_one():
    assert zilching(after(game(2), HANG_UP, 1)).current == 1
    state = banking(after(game(2, target=1000), HANG_UP, 1), "111234")
    assert (state.current, state.winners) == (1, None)


def test_a_player_who_walked_out_does_not_win_by_being_the_last():
    state = zilching(after(game(2), HANG_UP, 1))
    assert after(state, RESIGN, 0).winners == (1,)
    assert after(after(state, TIME_OUT), RESIGN, 0).winners == ()


def test_a_table_with_all_dropped_waits_and_then_ends():
    playing = rolling(game(2), "111234")
    paused = after(after(playing, HANG_UP, 0), HANG_UP, 1)
    assert paused.decision.is_paused
    back = after(paused, CALL_BACK, 0)
    assert (back.decision, back.turn) == (playing.decision, playing.turn)
    assert after(paused, ABANDON).winners == ()


def test_computers_finish_the_final_round_of_a_caller_who_dropped():
    state = after(banking(game(2, target=1000, computers=1), "111234"), HANG_UP, 0)
    assert not state.decision.is_paused and zilching(state).winners == (0,)


@settings(max_examples=120)
@given(st.integers(), st.integers(2, 6), st.integers(0, 3))
def test_whole_games_make_sense_whoever_comes_and_goes(seed, players, computers):
    chance, state = random.Random(seed), game(players, 2500, min(computers, players - 1))

    def dice(count, sides):
        return tuple(chance.randint(1, sides) for _ in range(count))

    for _ in range(20_000):
        if state.is_over:
            break
        place = chance.choice(list(absence.people(state.register)))
        if chance.random() < 0.2:
            tried = (*RULES.legal_actions(state.state, place), *absence.ACTIONS)
            legal = [one for one in tried if not absence.objection(RULES, *state, place, one)]
            action = chance.choice([one for one in legal if one.verb != SELECT])
        elif state.decision.is_paused:
            place, action = state.current, ABANDON
        else:
            place, action = state.current, RULES.computer_action(state.state, "steady")
        before, state = state, after(state, action, place, dice=dice)
        for place, was in before.tallies.items():
            tally = state.tallies[place]
            assert tally.has_resigned >= was.has_resigned and (tally.is_on_board or not tally.score)
            if tally.score != was.score:
                assert place == before.current
                assert tally.score > was.score or (tally.score, was.zilches) == (0, 2)
        if before.is_final_round:
            assert set(state.still_to_play) <= set(before.still_to_play)
        assert len(state.turn.dice) + len(state.turn.kept) in (0, 6)
        if not state.is_over:
            current = state.register[state.current]
            assert not (current.has_resigned or current.is_standing)
            assert state.has_turn_to_come(state.current)
    assert all(state.contenders()[place].score == state.leading_score for place in state.winners)


@pytest.mark.parametrize(("version", "order"), [(2, "ABABAB"), (3, "ABBAAB")])
def test_whoever_ends_a_round_begins_the_next_but_older_games_keep_their_order(version, order):
    rules = Zilch()
    start = rules.start({"target": 10_000, "entry": 500, "visit": 5}, Lineup((0, 1), (0, 1), 0))
    stored = json.loads(rules.encode(start))[: 10 if version == 2 else None]
    state, movers = rules.decode(json.dumps(stored), version), ""
    for _ in range(30):
        movers += "AB"[state.current]
        state = rules.decode(rules.encode(rules.pass_turn(state)), rules.version)
    assert movers == "".join(5 * letter for letter in order)
