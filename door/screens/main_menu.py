"""The main menu, with the few things that concern a caller as they arrive."""

import time
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from door.call.call import Call
from door.matches import chores, overview
from door.players import recognition
from door.players.players import Identity
from door.plugin import Plugin
from door.scores import contests, news
from door.scores.news import NewsKind
from door.screens import margins, times
from door.screens.screen import HOME, Jump, Screen, parent_of
from door.text import counted
from door.view.frame import Binding
from door.view.nodes import Art, Headlines, Menu, Node, Nodes, Pair, Paragraph, Section, Title
from door.view.text import Text, plain, say

if TYPE_CHECKING:
    from door.matches.notices import Notice

MOST_HEADLINES = 5
_ORDER: tuple[str, ...] = (
    NewsKind.OVERTAKEN,
    NewsKind.DAY_PLACED,
    NewsKind.DAY_WON,
    NewsKind.TITLE,
    NewsKind.FEAT,
)


def sysops_message(words: str) -> Text:
    return say("[accent]Sysop:[/] {words}", words=plain(words))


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
        self._notices: list[tuple[Notice, Text]] = []
        self._notices_shown = 0  # The first so many. They stay up until the caller moves on.
        self._is_showing = False

    async def load(self) -> None:
        """Nothing else may have run since the last call, so it first sees to whatever is due."""
        found = await self._look()
        if found.is_out_of_date or found.has_late_games:
            await chores.follow_the_date(self.store, to_the_end=False)
            await chores.keep_time(self.store)
            found = await self._look()
        if found.is_in_the_cup:
            from door.matches import cup

            found = await self._look() if await cup.keep_up(self.store) else found
        self._found, self._news_after = found, found.news_range[0]
        if found.has_notices:
            await self._load_notices()

    async def _look(self) -> overview.Overview:
        return await self.store.read(
            overview.of_player, self.me, self._news_after, self.call.is_sysop
        )

    async def _load_notices(self) -> None:
        from door.matches import notices
        from door.screens.notices import in_words

        await self.store.settle()  # So that those just shown are not read again.
        waiting = await self.store.read(notices.waiting, self.me)
        shown = self._notices[: self._notices_shown]
        known = {(type(notice), notice.id) for notice, _ in shown}
        self._notices = shown + [
            (notice, in_words(notice, self.me, self.store.games))
            for notice in waiting
            if (type(notice), notice.id) not in known
        ]

    def _pass_notices(self) -> None:
        self._notices, self._notices_shown = self._notices[self._notices_shown :], 0

    async def go(self, address: str, notice: str = "") -> None:
        self._notices, self._notices_shown, self._is_showing = [], 0, False
        await super().go(address, notice)

    def show(self) -> None:
        self._is_showing = True
        super().show()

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
        if not self.call.viewer.keys:  # Somebody who types ahead is told another time.
            for season_id in self._found.seasons_untold:
                await self.go(f"/seasons/{season_id}")
            if self._found.note_writers:
                await self.go("/notes")
        if self.call.player.is_guest:
            self.notice = self.notice or "You are a guest, so your scores are not ranked."

    def on_shown(self) -> None:
        """Nothing counts as told while a key that was typed ahead is about to take it down."""
        viewer = self.call.viewer
        if viewer.keys or not self._is_showing:
            return
        if fresh := self._notices[self._notices_shown : viewer.notices_at_once]:
            from door.matches import notices

            self._notices_shown += len(fresh)
            self.store.post(notices.note_told, self.me, [notice for notice, _ in fresh])
        if self._found.news and self._news_seen != self._found.news_range[1]:
            self._news_seen = self._found.news_range[1]
            self.store.post(news.mark_read, self.me, self._news_seen)

    def topics(self) -> Iterable[str]:
        return news.HEADLINES_TOPIC, news.player_topic(self.me)

    def next_change(self) -> float:
        now, events = time.time(), (event for event, _ in self._found.events)
        moments = (one for event in events for one in (event.begins_at, event.ends_at) if one > now)
        ends = (
            one
            for one in (self._found.day_ends_at, self._found.message_ends_at)
            if one and one > now
        )
        return max(1, min([*ends, *moments], default=now) - now)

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
        notices = self._notices[: self.call.viewer.notices_at_once]
        menus = [Menu("play"), Menu("more", is_minor=True)]
        return [
            Title(self.title) if len(notices) > 1 else Art("logo", title=self.title),
            *(Paragraph(words) for _, words in notices),
            Pair(menus, [side, *leaders], is_second_pressing=True),
        ]

    def bindings(self) -> Sequence[Binding]:
        """Esc backs out of other screens, and one too many should not hang up."""
        found, more = self._found, partial(self.link, menu="more")
        waiting = sum(one.is_own_move for one in found.unfinished)
        sysop = f"Sysop, {found.complaints} new" if found.complaints else "Sysop"
        why = "End the call. Your games are kept"
        goodbye = Binding("Q", "Goodbye", self.close, why, menu="more")
        unshown = len(self._notices) - self.call.viewer.notices_at_once
        return [
            *([Binding(" ", f"{unshown} more to tell", self._pass_notices)] if unshown > 0 else ()),
            *([self.link("R", "Read your notes", "/notes")] if found.note_writers else ()),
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
        found = self._found
        state = "played" if found.has_begun_daily else "not played today"
        if day := found.daily_under_way:
            state = "finish your game" if day.name == found.today else "finish yesterday's"
        elif standing := found.daily_standing:
            state = f"{margins.briefly(standing.margin)}, rank {standing.rank}"
        why = "One game a day, against the coach"
        return [Binding("D", "The Daily", self._play_daily, why, state, "play")]

    def _event(self) -> list[Binding]:
        for event, has_entered in self._found.events[:1]:
            now, why = (
                time.time(),
                "You have entered" if has_entered else "An event: see it, and enter",
            )
            state = times.when(event.begins_at, now, self.call.settings)
            if event.is_over(now):
                state, why = "final table", "The last event"
            elif event.begins_at <= now:
                state = "on now"
            return [
                self.link("E", event.name, f"/events/{event.id}", why, state=state, menu="play")
            ]
        return []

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
        found, told = self._found, list[Text]()
        message = [sysops_message(found.message)] if found.message else []
        if found.news:
            from door.screens.stories import headline

            kinds = [[item for item in found.news if item.kind == kind] for kind in _ORDER]
            items = [item for kind in kinds for item in kind[:1]]
            items += [item for kind in kinds for item in kind[1:]]
            games, settings = self.store.games, self.call.settings
            told = [headline(item, games, settings, self.me, found.today) for item in items]
        lines = (self._waiting(), self._notes(), *told, self._open_challenge())
        return [*[*dict.fromkeys(filter(None, lines))][: MOST_HEADLINES - len(message)], *message]

    def _notes(self) -> Text:
        for name in self._found.note_writers[:1]:
            return say("[value]A note from {name}[/][key]: press R[/]", name=name)
        return ()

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
