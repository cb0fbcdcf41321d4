"""The main menu, with the few things that concern a caller as they arrive."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from door.call.call import Call
from door.errors import Refusal
from door.matches import chores, overview
from door.players import recognition
from door.players.players import Identity
from door.plugin import Plugin
from door.scores import contests, news
from door.scores.news import NewsKind
from door.screens import times
from door.screens.news import headline, sysops_message
from door.screens.screen import HOME, Jump, Screen, parent_of
from door.text import counted
from door.view.frame import Binding
from door.view.nodes import Art, Headlines, Menu, Node, Nodes, Pair, Paragraph, Section
from door.view.text import Text, plain, say

MOST_HEADLINES = 5
_ORDER: tuple[str, ...] = (
    *(NewsKind.SEAT_LOST, NewsKind.DECLINED, NewsKind.UNANSWERED, NewsKind.OVERTAKEN),
    *(NewsKind.DAY_PLACED, NewsKind.DAY_WON, NewsKind.TITLE, NewsKind.FEAT),
)


async def visit_as(
    identity: Identity, call: Call, game: str = "", real_name: str = "", renumbers: bool = False
) -> None:
    """For a caller whom a BBS vouches for: no title screen, and no password."""
    player = await call.store.write(
        recognition.find_or_enrol, identity, real_name, renumbers=renumbers
    )
    await call.sign_on(player)
    await begin(call, game=game)


async def begin(call: Call, *, game: str = "", address: str = "") -> None:
    """The whole of a call, once the caller is signed on."""
    menu = MainMenu(call, game, address)
    while True:
        try:
            await menu.run()
        except Jump as jump:
            menu.wanted = jump.address
        else:
            return


class MainMenu(Screen):
    title = "Groan & Zilch"
    address = HOME
    activity = "At the menu"

    def __init__(self, call: Call, game: str = "", wanted: str = "") -> None:
        super().__init__(call)
        self._game, self.wanted = game, wanted
        self._news_after: int | None = None  # Fixed for the call, so that its news stays up.
        self._news_seen = 0

    async def load(self) -> None:
        found = await self.store.read(overview.of_player, self.me, self._news_after)
        if found.is_out_of_date:
            await chores.follow_the_date(self.store, to_the_end=False)
            found = await self.store.read(overview.of_player, self.me, self._news_after)
        self._found, self._news_after = found, found.news_range[0]
        if found.missed:
            await self._tell_of_an_ending(found.missed)

    async def _tell_of_an_ending(self, match_id: int) -> None:
        from door.matches import access
        from door.screens import match_words

        with suppress(Refusal):  # It may be of a game that is no longer installed.
            match = await self.store.read(access.view_record, match_id, self.me)
            self.notice = match_words.missed_ending(match, match.place_of(self.me) or 0)
        await self.store.write(overview.note_endings_told, self.me)

    async def on_open(self) -> None:
        """What was asked for comes first, or else a game that a dropped line cut off."""
        game, self._game = self.store.games.get(self._game), ""
        cut_off = [one for one in self._found.unfinished if one.was_left_off and not one.is_left]
        if game:
            await self._play(game)
        elif self.wanted not in ("", HOME):
            address = self.wanted
            while address:
                await self.go(address)
                address = parent_of(self.call.switchboard.routes, address)
        elif cut_off and not self.wanted:
            await self.go(f"/play/{cut_off[0].match_id}")
        if self.call.player.is_guest:
            self.notice = self.notice or "You are a guest, so your scores are not ranked."

    def on_shown(self) -> None:
        """News counts as read only once the menu has been seen."""
        if self._found.news and self._news_seen != self._found.news_range[1]:
            self._news_seen = self._found.news_range[1]
            self.store.post(news.mark_read, self.me, self._news_seen)

    def topics(self) -> Iterable[str]:
        return news.HEADLINES_TOPIC, news.player_topic(self.me)

    def next_change(self) -> float:
        now, starts = time.time(), (event.begins_at for event, _ in self._found.events)
        return max(1, min([self._found.day_ends_at, *(one for one in starts if one > now)]) - now)

    @property
    def is_own_turn(self) -> bool:
        return any(one.is_by_post and one.is_own_move for one in self._found.unfinished)

    def view(self) -> Nodes:
        leaders = [
            Paragraph(
                say(
                    "{name} leads {game} with {score}.",
                    name=one.name,
                    game=plain(game.title),
                    score=one.score,
                ),
                is_optional=True,
            )
            for one, game in zip(self._found.leaders, self.store.games.values(), strict=False)
        ]
        told = self._headlines()
        side: Node = Section("News", [Headlines(told)]) if told else Art("menu")
        menus = [Menu("play"), Menu("more", is_minor=True)]
        return [
            Art("logo", title=self.title),
            Pair(menus, [side, *leaders], is_second_pressing=True),
        ]

    def bindings(self) -> Sequence[Binding]:
        """Esc backs out of other screens, and one too many should not hang up."""
        found, more = self._found, partial(self.link, menu="more")
        waiting = sum(one.is_own_move for one in found.unfinished)
        sysop = f"Sysop, {found.complaints} new" if found.complaints else "Sysop"
        why = "End the call. Your games are kept"
        goodbye = Binding("Q", "Goodbye", self.close, why, menu="more")
        return [
            *(
                Binding(
                    one.key,
                    one.title,
                    partial(self._play, one),
                    one.tagline,
                    self._state(one),
                    "play",
                )
                for one in self.store.games.values()
            ),
            *self._daily(),
            *self._event(),
            self.link(
                "M",
                "My games",
                "/games",
                "Results, reviews and replays",
                state=f"{waiting} waiting" if waiting else "",
                menu="play",
            ),
            more("N", "News", "/news", "What has happened here, day by day"),
            more("H", "High scores", "/high-scores", "Who to beat"),
            more("F", "Hall of Fame", "/fame", "Champions and big wins"),
            more("C", "Your card", f"/players/{self.me}", "Your own record"),
            more("I", "Instructions", "/instructions", "The rules"),
            more("W", "Who's on", "/players", "Everybody playing now"),
            more("O", "Options", "/options", "Display and password"),
            *(
                [more("S", sysop, "/sysop", "The desk, bans and notices")]
                if self.call.is_sysop
                else ()
            ),
            *([goodbye] if self.call.terminal else ()),  # A page is left by closing it.
        ]

    def _state(self, game: Plugin) -> str:
        found = self._found
        if waiting := found.tables_waiting.get(game.name):
            return f"{counted(waiting, 'table')} waiting"
        own = (one for one in found.unfinished if one.game == game.name)
        if any(one.was_left_off and not one.is_in_contest for one in own):
            return "resume your game"
        if (left := found.games_left[game.name]) is not None:
            return f"{counted(left, 'game')} left today"
        is_first = game is next(iter(self.store.games.values()))
        return "start here" if found.is_newcomer and is_first else ""

    def _daily(self) -> list[Binding]:
        if not self.call.settings.daily:
            return []
        if self.call.player.is_guest:
            practice = partial(self._play, contests.daily_game(self.store.games))
            why = "A guest gets an ordinary game instead"
            return [Binding("D", "The Daily", practice, why, "guests: practice", "play")]
        state = "finish your game" if self._found.daily_entry else "not played today"
        if standing := self._found.daily_standing:
            state = f"played: {standing.score}, rank {standing.rank}"
        why = "The same dice for all, once a day"
        return [Binding("D", "The Daily", self._play_daily, why, state, "play")]

    def _event(self) -> list[Binding]:
        now, settings = time.time(), self.call.settings
        return [
            self.link(
                "E",
                event.name,
                f"/events/{event.id}",
                "You have entered" if has_entered else "An event: see it, and enter",
                state="on now"
                if event.begins_at <= now
                else times.when(event.begins_at, now, settings),
                menu="play",
            )
            for event, has_entered in self._found.events[:1]
        ]

    async def _play(self, game: Plugin) -> None:
        from door.matches import lobby

        if game.most_seats > 1:
            await self.go(f"/lobby/{game.name}")
        else:
            match = await self.store.write(lobby.play_alone, game.name, self.me)
            await self.go(f"/play/{match.id}")

    async def _play_daily(self) -> None:
        from door.matches import entering

        day, match = await entering.play_daily(self.store, self.me)
        await self.go(f"/play/{match.id}" if match else f"/daily/{day.id}")

    def _headlines(self) -> list[Text]:
        """One of each kind comes before a second of any."""
        found, games = self._found, self.store.games
        kinds = [[item for item in found.news if item.kind == kind] for kind in _ORDER]
        items = [item for kind in kinds for item in kind[:1]]
        items += [item for kind in kinds for item in kind[1:]]
        told = (headline(item, games, self.call.settings, self.me, found.today) for item in items)
        lines = list(dict.fromkeys(filter(None, (self._waiting(), *told, self._open_challenge()))))
        message = [sysops_message(found.message)] if found.message else []
        return [*lines[: MOST_HEADLINES - len(message)], *message]

    def _waiting(self) -> Text:
        """The most pressing, and how many more there are."""
        waiting = [
            one for one in self._found.unfinished if one.is_own_move and not one.is_in_contest
        ]
        if not waiting:
            return ()
        first = waiting[0]
        sentence = "A game of {game} waits for you"
        if first.is_pending:
            sentence = (
                "{other} challenges you to {game}"
                if first.is_by_post
                else "{other} invites you to {game}"
            )
        elif first.due_at:
            sentence = "Your move against {other}, {time} left"
        return say(
            f"[value]{sentence}[/]{{more}}[key]: press M[/]",
            game=self.store.games[first.game].title,
            other=first.other or "anybody",
            time=times.span((first.due_at or 0) - time.time()),
            more=plain(f" (and {len(waiting) - 1} more)" if waiting[1:] else ""),
        )

    def _open_challenge(self) -> Text:
        for _, name, game in self._found.open_challenges:
            title = plain(self.store.games[game].title)
            return say(
                "{name} challenges anybody to {game}[key]: press M[/]", name=name, game=title
            )
        return ()
