"""A table before its game: who sits where, and the choices of whoever opened it."""

from collections.abc import Sequence
from functools import partial

from door.matches import lobby, seating
from door.matches.match import Report
from door.plugin import Variant, name_of_variant
from door.screens import games, match_words, variants
from door.screens.games import SEAT_KEYS
from door.screens.lobby import pick_player
from door.screens.table_panels import Seated, menu
from door.term.keys import Key
from door.text import counted
from door.view.frame import Binding, Listed, Panel
from door.view.nodes import GameTable, Nodes, Paragraph, Seat, Title
from door.view.text import Text, plain, say

CLOCKS = (15, 30, 45, 90, 180)


def view(screen: Seated, reports: Sequence[Report]) -> GameTable:
    match = screen.match
    seats = [_seat(screen, at) for at in range(match.game.most_seats)]
    inside: Nodes = [
        screen.game.happenings(match, reports),
        Title(match.game.title),
        Paragraph(_advice(screen), is_live=True),
    ]
    return GameTable(
        seats if match.seats else [],
        inside,
        f"Table {match.table or 'closed'}",
        screen.game.goal(match),
        status=say("[accent]{terms}[/]", terms=_terms(screen)),
        is_status_own=True,
    )


def _seat(screen: Seated, at: int) -> Seat:
    seat, key = screen.match.seats.get(at), SEAT_KEYS[at]
    if seat is None:
        return Seat("", key)
    if seat.computer:
        habit = screen.match.game.rules.computers[seat.computer].habit
        return Seat(seat.name, key, games.ROBOT, notes=habit)
    status = "invited" if seat.is_pending else "dropped" if seat.is_dropped else ""
    pose = games.CHAIR if seat.is_pending else games.AWAY if status else seat.pose
    is_own = seat.player_id == screen.me
    notes = "you" if is_own else ""
    return Seat(seat.name, key, pose, status=status, notes=notes, is_own=is_own)


def _advice(screen: Seated) -> Text:
    match = screen.match
    seated = sum(not seat.is_pending for seat in match.seats.values())
    if dropped := [seat.name for seat in match.people().values() if seat.is_dropped]:
        return say("{name} has dropped. The seat is kept for a minute.", name=dropped[0])
    if not seated and match.is_private:
        return plain("This table is private, and you have no seat at it.")
    if not seated and match.pace.has_table:
        return plain("Everybody has left this table.")
    if not seated:
        return plain("That challenge is void.")
    if seated < 2:
        told = "The table is private." if match.is_private else "Every node has been told."
        return plain(f"Waiting for players. {told}")
    return say(
        "{count} seated. Any of you can start[key]: press S[/].",
        count=plain(counted(seated, "player")),
    )


def _terms(screen: Seated) -> str:
    """What those at a waiting table are agreeing to."""
    match, clock = screen.match, f"{screen.match.pace.seconds} seconds a decision."
    if len(match.people()) < 2:
        return clock if match.seats else ""
    if match.is_unrated:
        return f"{clock}  Not rated: {match_words.why_unrated(match, screen.call.settings)}."
    return f"{clock}  It will be rated."


def bindings(screen: Seated) -> list[Binding]:
    leave = Binding("Q", "Leave", screen.leave_seat, "Leave the table")
    return [*_seating_keys(screen), screen.to_talk(), *screen.menus(), leave]


def _seating_keys(screen: Seated) -> list[Binding]:
    match = screen.match
    seats = [
        Binding(key, "", partial(_take_seat, screen, at), listed=Listed.NEVER)
        for at, key in enumerate(SEAT_KEYS[: match.game.most_seats])
    ]
    if screen.place is None:
        return [
            Binding("J", "Join", partial(_join, screen), "Take a seat, if one is free"),
            Binding("S", "", partial(_start, screen), listed=Listed.NEVER),
            *seats,
            *screen.card(),
        ]
    is_ready = sum(not seat.is_pending for seat in match.seats.values()) > 1
    has_computers = any(seat.computer for seat in match.seats.values())
    shown = {True: Listed.ALWAYS, False: Listed.NEVER}
    why = "Start the game"
    found = [
        Binding("S", "Start", partial(_start, screen), why, listed=shown[is_ready], is_main=True)
    ]
    if match.game.rules.computers:
        add = partial(screen.command, seating.add_computer)
        remove = partial(screen.command, seating.remove_computer)
        has_room, why = len(match.seats) < match.game.most_seats, "Add a computer player"
        found.append(Binding("C", "Add computer", add, why, listed=shown[has_room]))
        found.append(Binding("X", "Remove computer", remove, listed=shown[has_computers]))
    if screen.place == match.opener:
        found += _hosting(screen)
    why = "Take a vacant seat by its number, or with the arrows"
    return [
        *found,
        *seats,
        Binding(
            Key.RIGHT,
            "",
            partial(_next_seat, screen, 1),
            why,
            listed=Listed.IN_HELP,
            is_for_keyboards=True,
        ),
        Binding(Key.LEFT, "", partial(_next_seat, screen, -1), listed=Listed.NEVER),
        *(one._replace(listed=Listed.IN_HELP) for one in screen.card()),
    ]


async def _join(screen: Seated, at: int | None = None) -> None:
    await variants.once_agreed(screen, screen.match, partial(screen.command, lobby.join, at))


async def _take_seat(screen: Seated, at: int) -> None:
    seat = screen.match.seats.get(at)
    if screen.place is None:
        await _join(screen, at)
    elif seat and seat.computer:
        await screen.command(seating.remove_computer, at)
    else:
        await screen.command(seating.move, at)


async def _next_seat(screen: Seated, direction: int) -> None:
    """Move to the next vacant seat on the screen's left or right."""
    place, count = screen.place or 0, screen.match.game.most_seats
    step = direction if place < count // 2 else -direction
    around = ((place + step * distance) % count for distance in range(1, count))
    vacant = next((at for at in around if at not in screen.match.seats), place)
    await screen.command(seating.move, vacant)


async def _start(screen: Seated) -> None:
    seats = screen.match.seats.values()
    absent = [seat.name for seat in seats if seat.is_pending or seat.is_dropped]
    if absent and len(seats) - len(absent) > 1:
        who = absent[0] if len(absent) == 1 else f"{absent[0]} and the others"
        if not await screen.confirm(f"Start without {who}?"):
            return
    await screen.command(seating.start)


# For whoever opened the table


def _hosting(screen: Seated) -> list[Binding]:
    why = "Choose the target, rules and clock, make it private, or remove a player"
    return [
        Binding(
            "F", "Invite", partial(_invite, screen), "Invite a friend. The table becomes private"
        ),
        *screen.linking(),
        Binding("O", "Options", partial(screen.open_panel, partial(_host_menu, screen)), why),
    ]


def _host_menu(screen: Seated) -> Panel:
    match, command = screen.match, screen.command
    items = [
        Binding(
            name[0].upper(),
            name.capitalize(),
            partial(command, lobby.set_option, name, _next_higher(match.options[name], choices)),
            state=str(match.options[name]),
        )
        for name, choices in match.game.table_choices.items()
    ]
    if match.game.variants(screen.call.settings):
        choose = partial(variants.choose, screen, match.game, partial(_set_variant, screen))
        rules = name_of_variant(match.game, match.options)
        items.append(Binding("H", "House rules", choose, state=rules))
    clock = partial(command, lobby.set_clock, _next_higher(match.pace.seconds, CLOCKS))
    private = partial(command, lobby.set_private, not match.is_private)
    items += [
        Binding("C", "Clock", clock, state=f"{match.pace.seconds} seconds"),
        Binding("P", "Private", private, state="yes" if match.is_private else "no"),
        Binding("I", "Invite a player", partial(_invite, screen)),
        Binding("R", "Remove a player", partial(_pick_to_remove, screen)),
    ]
    return menu("Your table", items)


async def _set_variant(screen: Seated, name: str, variant: Variant) -> None:
    await screen.command(lobby.set_variant, variant)
    screen.open_panel(partial(_host_menu, screen))


async def _invite(screen: Seated) -> None:
    advice = "The table becomes private, and holds a seat for each player that you invite."
    if guest := await pick_player(screen, "Invite", "Player:", advice):
        await screen.command(lobby.invite, guest)


def _pick_to_remove(screen: Seated) -> None:
    if_none = "There is nobody here to remove."
    screen.pick_person(
        "Remove", screen.others(), if_none, lambda one, _: (partial(_remove, screen, one), "")
    )


async def _remove(screen: Seated, player_id: int) -> None:
    await screen.command(lobby.remove, player_id)
    screen.open_panel(partial(_host_menu, screen))


def _next_higher(present: int, choices: Sequence[int]) -> int:
    return next((choice for choice in choices if choice > present), choices[0])
