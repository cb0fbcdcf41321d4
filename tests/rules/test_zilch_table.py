import random
from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from door.errors import Refusal
from door.games.zilch import computers
from door.games.zilch.rules import seating, turns
from door.games.zilch.rules.table import Deed, Phase, Rules, Seat, Table
from door.store.zilch import codec
from tests.support.rigged import scripted


def game(players=3, **rules):
    """Players 1, 2, 3... at places 0, 1, 2..., with the first to play."""
    seats = [Seat(f"P{number}", number) for number in range(1, players + 1)]
    table = Table(Rules(**rules), (*seats, *[None] * (12 - players)))
    return seating.start(table, scripted("1"))


def rolling(table, *rolls):
    """Roll each in turn, keeping the best in between."""
    for roll in rolls:
        table = turns.roll(table, table.current, scripted(roll))
        if table.turn.dice:
            table = turns.select_best(table, table.current)
    return table


def banking(table, *rolls):
    return turns.stop(rolling(table, *rolls), table.current)


def zilching(table):
    return rolling(table, "123446", "23446")


def test_the_first_bank_says_how_much_is_missing():
    with pytest.raises(Refusal, match="need 350 more"):
        banking(game(), "153446")
    table = banking(banking(game(2), "555234"), "555234")
    assert banking(table, "523446")[0].score == 550


def test_hot_dice_roll_all_six_and_carry_the_points():
    table = rolling(game(), "111234", "555", "123446")
    assert (table.turn.kept, table.turn.total) == ((), 1600)
    assert table.happenings[-1].deed is Deed.HOT_DICE


def test_three_zilches_reset_the_score_but_not_the_entry():
    table = banking(game(2), "111234")
    for streak in (1, 2, 0):
        table = zilching(banking(table, "555234"))
        assert (table[0].zilches, table[0].score) == (streak, 1000 if streak else 0)
    assert table[0].is_on_board


def test_the_final_round_gives_each_other_player_one_turn_and_ties_share():
    table = banking(zilching(game(target=1000)), "111234")
    assert (table.owed, table.current) == ((0, 2), 2)
    table = zilching(banking(table, "111234"))
    assert (table.phase, table.winners) == (Phase.OVER, (1, 2))


def test_a_final_round_goes_on_without_the_player_who_began_it():
    table = seating.resign(banking(game(target=1000), "111234"), 0)
    assert zilching(banking(table, "555234")).winners == (1,)


def test_an_earlier_seat_resigning_leaves_the_turn_where_it_was():
    table = rolling(zilching(game()), "123446")
    after = seating.resign(table, 0)
    assert (after.current, after.turn, after.decisions) == (1, table.turn, table.decisions)
    assert seating.resign(after, 1).winners == (2,)


def test_the_clock_banks_what_it_may_and_twice_stands_the_player():
    assert turns.time_out(rolling(game(), "111234"))[0].score == 1000
    table = turns.time_out(rolling(game(2), "123446"))
    assert (table[0].score, table[0].zilches, table.current) == (0, 0, 1)
    table = turns.time_out(zilching(table))
    assert table[0].is_standing and zilching(table).current == 1


def test_standing_gives_up_the_turn_and_all_standing_ends_the_game():
    table = seating.stand(rolling(game(2), "111234"), 0)
    assert (table.current, table[0].score, table[0].zilches) == (1, 0, 0)
    assert zilching(seating.sit(table, 0)).current == 0
    ended = seating.stand(table, 1)
    assert (ended.phase, ended.winners) == (Phase.OVER, ())


def test_a_dropped_player_keeps_the_present_decision_and_is_then_passed():
    table = seating.call_roll(rolling(game(2), "111234"), {2})
    assert table.current == 0
    assert zilching(turns.time_out(table)).current == 1


def test_a_player_who_walked_out_does_not_win_by_being_the_last():
    table = zilching(seating.call_roll(game(2), {1}))
    assert table[1].was_passed and seating.resign(table, 0).winners == ()


def test_leaving_just_as_the_game_starts_is_not_resigning():
    with pytest.raises(Refusal, match="just begun"):
        seating.leave(game(), 1)


def test_a_table_with_all_dropped_waits_and_then_ends():
    playing = rolling(game(2), "111234")
    paused = seating.call_roll(playing, set())
    assert paused.phase is Phase.PAUSED
    back = seating.call_roll(paused, {1})
    assert (back.phase, back.turn) == (Phase.PLAYING, playing.turn)
    assert seating.stop_waiting(paused).phase is Phase.OVER


def test_computers_finish_the_final_round_of_a_caller_who_dropped():
    table = game(2, target=1000).seating(1, Seat("Bot", 0, "steady"))
    table = seating.call_roll(banking(table, "111234"), set())
    assert zilching(table).winners == (0,)


places = st.integers(0, 11)


class WholeGames(RuleBasedStateMachine):
    @initialize(seed=st.integers(), people=st.integers(1, 5))
    def lay_the_table(self, seed, people):
        chance = random.Random(seed)
        self.dice = lambda count, sides: tuple(chance.randint(1, sides) for _ in range(count))
        self.table, self.connected = Table(Rules(target=2500)), set()
        for _ in range(people):
            self.join(False)

    def apply(self, change):
        before = self.table
        with suppress(Refusal):
            self.table = change(before)
        if before.phase is Phase.OVER:
            assert (self.table.phase, self.table.winners) == (Phase.OVER, before.winners)
        for place, was in before.occupied() if before.phase is not Phase.WAITING else ():
            seat = self.table[place]
            assert seat.name == was.name and seat.has_resigned >= was.has_resigned
            if seat.score != was.score:
                assert place == before.current
                assert seat.score > was.score or (seat.score, was.zilches) == (0, 2)
        if before.owed is not None:
            assert set(self.table.owed) <= set(before.owed)

    def as_person(self, number, change):
        if people := list(self.table.people()):
            self.apply(lambda table: change(table, people[number % len(people)]))

    @rule(is_computer=st.booleans())
    def join(self, is_computer):
        number = max(self.connected, default=0) + 100 * len(self.table.happenings) + 1
        self.connected.add(number)
        seat = Seat(f"P{number}", 0, "reckless") if is_computer else Seat(f"P{number}", number)
        self.apply(lambda table: seating.join(table, seat))

    @rule(who=places, to=places)
    def change_seats(self, who, to):
        self.as_person(who, lambda table, place: seating.move(table, place, to))

    @rule(
        who=places,
        change=st.sampled_from([seating.stand, seating.sit, seating.leave, seating.resign]),
    )
    def come_or_go(self, who, change):
        self.as_person(who, change)

    @rule(who=places)
    def drop_or_call_back(self, who):
        if people := list(self.table.people().values()):
            self.connected ^= {people[who % len(people)].player}
            self.apply(lambda table: seating.call_roll(table, self.connected))

    @rule(who=places, die=st.integers(0, 5), stops=st.booleans())
    def fumble(self, who, die, stops):
        self.as_person(who, lambda table, place: turns.toggle(table, place, die))
        self.as_person(who, turns.stop if stops else lambda t, p: turns.roll(t, p, self.dice))

    @precondition(lambda self: self.table.is_under_way)
    @rule()
    def let_the_clock_run_out(self):
        self.apply(turns.time_out if self.table.phase is Phase.PLAYING else seating.stop_waiting)

    @rule(moves=st.integers(1, 25))
    def play(self, moves):
        if self.table.people():
            self.apply(lambda table: seating.start(table, self.dice))
        for _ in range(moves):
            if self.table.phase is Phase.PLAYING:
                self.apply(self.sensible_move)

    def sensible_move(self, table):
        table = table.with_seat(table.current, temperament="steady")
        if table.turn.dice:
            table = turns.select_best(table, table.current)
        return computers.step(table, self.dice)

    @invariant()
    def makes_sense(self):
        table = self.table
        assert codec.decode(codec.encode(table)) == table
        assert len(table.turn.dice) + len(table.turn.kept) in (0, 6)
        if table.phase is Phase.PLAYING:
            assert not (table[table.current].has_resigned or table[table.current].is_standing)
            assert table.owed is None or table.current in table.owed
        for place in table.winners:
            assert table.contenders()[place].score == table.leading_score
        assert all(seat.is_on_board or not seat.score for _, seat in table.occupied())

    def teardown(self):
        """From wherever it stands, the game can be finished."""
        for _ in range(20_000):
            if not (hasattr(self, "table") and self.table.is_under_way):
                return
            is_playing = self.table.phase is Phase.PLAYING
            self.apply(self.sensible_move if is_playing else seating.stop_waiting)
        raise AssertionError("the game never ended")


TestWholeGames = WholeGames.TestCase
TestWholeGames.settings = settings(max_examples=120, stateful_step_count=30)
