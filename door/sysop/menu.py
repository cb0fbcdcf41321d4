"""The sysop's menu inside the door, and the screens that it leads to."""

import asyncio
import logging
import re
import time
from collections.abc import Hashable
from functools import partial
from itertools import groupby

from door.errors import Refusal
from door.limits import is_listed
from door.matches import talk
from door.matches.talk import DAYS_KEPT
from door.players import accounts, presence
from door.scores import calendar, news, results
from door.store import automatic_backups, backups
from door.sysop import bans, corrections, desk, merging, messages, moderation, people
from door.sysop.bans import Target
from door.sysop.desk import Concern, DeskItem
from door.text import counted, shorten
from door.ui import destinations, times
from door.ui.kit.field import Field
from door.ui.kit.gallery import Piece
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.layout import BLANK_ROW, GAP, MARGIN, WIDE, Gap, Limited, Part, Stack
from door.ui.kit.parts import Heading, Quoted, Spoken, Words, ruled
from door.ui.kit.theme import label, strong
from door.ui.match_words import remark
from door.ui.menu import Menu, MenuItem
from door.ui.paged import Chapter, Document, Paged
from door.ui.screen import Screen

LONGEST_NAME = 80
LONGEST_LIST = 150
MISTAKE = "dicedoor.toml has a mistake. Run: dicedoor config"

log = logging.getLogger(__name__)


class SysopMenu(Menu):
    title = "Sysop"
    ornament = Piece("sysop", 24, 10)

    async def run(self) -> None:
        self.notice = MISTAKE * bool(self.store.settings_mistake())
        await super().run()

    async def enter(self) -> None:
        self._online = await self.store.read(presence.count)
        self._complaints = await self.store.read(talk.complaints_waiting)

    def topics(self) -> list[str]:
        return [news.HEADLINES_TOPIC]

    def items(self) -> list[MenuItem]:
        scores = partial(destinations.high_scores, self.call)
        whos_on = partial(destinations.whos_on, self.call)
        waiting = f"{self._complaints} waiting" * bool(self._complaints)
        return [
            MenuItem("H", "High scores", scores, "", "Every table, this season or all time"),
            MenuItem("W", "Who's on", whos_on, f"{self._online} on", "Everybody, on every node"),
            MenuItem("D", "Desk", self._desk, "", "What wants your decision, with the evidence"),
            MenuItem("R", "Reports", self._reports, waiting, "Talk that players have reported"),
            MenuItem("T", "Talk", self._talk, "", "What has been said lately, at every table"),
            MenuItem("K", "Kick a caller", self._kick, "", "End a call; the game is kept"),
            MenuItem("B", "Ban", self._ban, "", "A player, an address or a subnet"),
            MenuItem("U", "Unban", self._unban, "", "Let a player or an address back in"),
            MenuItem(
                "V", "Void games", self._void, "", "Take games out of the record, or put them back"
            ),
            MenuItem("G", "Merge players", self._merge, "", "Make one player of two"),
            MenuItem("P", "Password", self._reset_password, "", "Give an account a new one"),
            MenuItem(
                "N", "Notice to all nodes", self._send_notice, "", "One line, on every screen"
            ),
            MenuItem("M", "Message of the day", self._set_message, "", "It stays on the main menu"),
        ]

    async def _desk(self) -> None:
        await Desk(self.call).run()
        await self.enter()

    async def _void(self) -> None:
        if typed := await self.ask(Field("Which game IDs?", LONGEST_NAME)):
            if not re.fullmatch(r"[ ,]*([0-9]{1,12}\b[ ,]*)+", typed):
                raise Refusal(
                    "Give the games' IDs, such as: 12 15. The Desk and `dicedoor games` have them."
                )
            await ask_and_void(self, sorted(set(map(int, re.findall("[0-9]+", typed)))))

    async def _merge(self) -> None:
        if not (name := await self.ask(Field("Merge whom?", LONGEST_NAME))):
            return
        old = await self.store.read(people.named, name)
        if name := await self.ask(Field("Into whom?", LONGEST_NAME)):
            await ask_and_merge(self, old.id, (await self.store.read(people.named, name)).id)

    async def _reports(self) -> None:
        await Reports(self.call).run()
        await self.enter()

    async def _talk(self) -> None:
        await TalkLog(self.call).run()

    async def _kick(self) -> None:
        if name := await self.ask(Field("Kick whom?", LONGEST_NAME)):
            player = await self.store.write(people.kick, name)
            log.info("%r kicked %r", self.call.player.name, player.name)
            await self.enter()
            self.notice = f"{player.name} is off the line."

    async def _ban(self) -> None:
        if typed := await self.ask(Field("Ban whom?", LONGEST_NAME)):
            await ask_and_ban(self, await self.store.read(bans.target, typed))

    async def _unban(self) -> None:
        if not (banned := await self.store.read(bans.in_force)):
            raise Refusal("Nobody is banned.")
        self.notice = shorten(f"Banned: {', '.join(banned)}", LONGEST_LIST)
        if typed := await self.ask(Field("Unban whom?", LONGEST_NAME)):
            whom = await self.store.read(bans.target, typed)
            self.notice = await self.store.write(bans.unban, whom)
            log.info("%r unbanned: %s", self.call.player.name, self.notice)

    async def _reset_password(self) -> None:
        if not (name := await self.ask(Field("Whose password?", LONGEST_NAME))):
            return
        player = await self.store.read(people.named, name)
        if player.id == self.call.player.id:
            raise Refusal("Change your own under Options.")
        password = people.new_password_for(player)
        if await self.confirm(f"Reset the password of {player.name}?"):
            password_hash = await asyncio.to_thread(accounts.hash_password, password)
            await self.store.write(people.reset_password, player.id, password_hash)
            log.info("%r reset the password of %r", self.call.player.name, player.name)
            self.notice = f"Note it now. The new password is {password}"

    async def _send_notice(self) -> None:
        if words := await self.ask(Field("Notice:", messages.LONGEST_NOTICE)):
            readers = await self.store.write(messages.send_notice, words)
            log.info("%r sent the notice %r", self.call.player.name, words)
            self.notice = f"Sent to {counted(readers, 'player')}."

    async def _set_message(self) -> None:
        present = await self.store.read(news.message)
        self.notice = present and f"Now: {present}"
        if (words := await self.ask(Field("Message:", news.LONGEST_MESSAGE))) is None:
            return
        if words.strip() or (present and await self.confirm("Take the message down?")):
            await self.store.write(news.set_message, words)
            log.info("%r set the message of the day to %r", self.call.player.name, words)
            self.notice = "The message is up." if words.strip() else "The message is taken down."


async def ask_and_void(screen: Screen, match_ids: list[int]) -> None:
    """If the first is void already, it is an offer to put them back."""
    store = screen.store
    to_void = not await store.read(results.is_void, match_ids[0])
    games = await store.read(corrections.describe_games, match_ids, to_void)
    screen.notice = shorten(". ".join(games), LONGEST_LIST)
    if await screen.confirm(f"{(change := corrections.void_question(match_ids, to_void))}?"):
        await store.write(results.set_void, match_ids, to_void)
        _done(screen, change)


async def ask_and_merge(screen: Screen, from_id: int, into_id: int) -> bool:
    """It cannot be undone, so a backup is made first."""
    store = screen.store
    change = await store.read(merging.describe, from_id, into_id)
    screen.notice = f"{change}."
    if not await screen.confirm("It cannot be undone. Merge them?"):
        return False
    path = automatic_backups.next_path(store.data_dir, "merge")
    try:
        await store.read(backups.back_up, path)
    except backups.CannotWrite as error:
        log.error("%s", error)
        raise Refusal("No backup could be made, so nothing was merged. See the log.") from error
    await store.write(merging.merge, from_id, into_id)
    automatic_backups.prune(path, "merge")
    _done(screen, change)
    return True


def _done(screen: Screen, change: str) -> None:
    log.info("%r: %s", screen.call.player.name, change)
    screen.notice = f"Done: {change}."


async def ask_and_ban(screen: Screen, whom: Target) -> bool:
    """A player's addresses are offered too, but never the sysop's own."""
    call, player, length = screen.call, whom.player, times.span(bans.USUAL_SECONDS)
    address = call.line.address
    subnets = [one for one in whom.subnets if not (address and is_listed(address, [one]))]
    if player.id == call.player.id if player else not subnets:
        raise Refusal("That would shut you out.")
    if not await screen.confirm(f"Ban {player.name}?" if player else f"Ban {whom} for {length}?"):
        return False
    if player and subnets:
        what = Target(None, subnets) if len(subnets) == 1 else f"their {len(subnets)} addresses"
        subnets *= await screen.confirm(f"And {what}, for {length}?")
    whom = Target(player, subnets)
    await screen.store.write(bans.ban, whom)
    log.info("%r banned %r", call.player.name, str(whom))
    screen.notice = f"Banned: {whom}."
    return True


REMARKS_SHOWN = 200
WIDEST = 71
EVIDENCE_SHOWN = 8
_VOID = Hint("V", "Void", "Void these games")
REMEDIES = {
    Concern.REPORT: Hint("B", "Ban", "Ban the speaker, and close the report"),
    Concern.SAME_PERSON: Hint("M", "Merge", "Merge the newest into the oldest"),
    Concern.THROWN: _VOID,
    Concern.DATES: _VOID,
}


class TalkLog(Document):
    """The latest conversation first, and each in the order that it was said."""

    async def enter(self) -> None:
        self._said = await self.store.read(moderation.recent_talk, REMARKS_SHOWN)

    def chapters(self) -> list[Chapter]:
        talks = [
            self._conversation([*run][::-1]) for _, run in groupby(self._said, lambda s: s.room)
        ]
        if not talks:
            return [Chapter("Talk", [Words(label(f"Nothing said in the last {DAYS_KEPT} days."))])]
        if self.call.terminal.display.is_plain:
            return [Chapter("Talk", parts) for parts in talks]
        return [Chapter("Talk", [part for parts in talks for part in parts], is_flush=True)]

    def _conversation(self, said: list[moderation.Overheard]) -> list[Part]:
        began = calendar.minute_of(said[0].said_at, calendar.zone_of(self.call.settings))
        rule = Spoken(Words(ruled(began, min(WIDEST, self.columns - 2))), f"{began}:")
        first, *rest = (Quoted(remark(one.name, one.words)) for one in said)
        return [Stack(rule, first, is_flush=True), *rest, BLANK_ROW]


class Desk(Paged):
    """An item to a page."""

    async def enter(self) -> None:
        self._items = await self.store.read(desk.items)
        self.page = min(self.page, self.pages - 1)

    @property
    def pages(self) -> int:
        return max(1, len(self._items))

    def own_hints(self) -> Hints:
        if not self._items:
            return ()
        return REMEDIES[self._items[self.page].kind], Hint("D", "Dismiss", "There is nothing in it")

    async def press(self, key: str) -> None:
        if key not in [hint.key for hint in self.own_hints()]:
            return await super().press(key)
        try:
            await self._act_on(self._items[self.page], key)
        finally:  # Another sysop may have dealt with it first.
            await self.enter()
        return None

    async def _act_on(self, item: DeskItem, key: str) -> None:
        if key == "V":
            await ask_and_void(self, item.games)
        elif key == "M":
            await ask_and_merge(self, item.players[-1], item.players[0])
        elif key == "B":
            if await ask_and_ban(self, await self.store.read(bans.with_addresses, item.players[0])):
                await self.store.write(desk.dismiss, item)
        elif await self.confirm("Take this off the desk?"):
            await self.store.write(desk.dismiss, item)
            _done(self, f"Dismiss {item.id}")

    def occasion(self) -> Hashable:
        return self._items[self.page].id if self._items else None

    def content(self) -> Part:
        body = self._item() if self._items else Words(label("Nothing wants a decision."))
        return Stack(MARGIN, Heading(self.gallery, "Desk"), Gap(least=1), body, GAP, self.folio())

    def _item(self) -> Part:
        item = self._items[self.page]
        most = EVIDENCE_SHOWN if self.columns >= WIDE else EVIDENCE_SHOWN // 2
        evidence, rest = item.evidence[:most], item.evidence[most:]
        if rest:
            evidence.append(f"And {len(rest)} more.")
        quoted = (Quoted(label(words)) for words in evidence)
        summary = Words(strong(item.summary), is_flush=True)
        return Limited(WIDEST, Stack(summary, GAP, *quoted, is_flush=True))


class Reports(Paged):
    """One to a page, the oldest first."""

    async def enter(self) -> None:
        self._waiting = await self.store.read(moderation.complaints)
        self.page = min(self.page, self.pages - 1)

    @property
    def pages(self) -> int:
        return max(1, len(self._waiting))

    def own_hints(self) -> Hints:
        ban = Hint("B", "Ban", "Ban the speaker, and close the report")
        return (ban, Hint("C", "Close", "Close the report")) if self._waiting else ()

    async def press(self, key: str) -> None:
        if not (self._waiting and key in ("B", "C")):
            return await super().press(key)
        complaint = self._waiting[self.page]
        if key == "B":
            speaker = await self.store.read(bans.with_addresses, complaint.speaker_id)
            is_settled = await ask_and_ban(self, speaker)
        else:
            is_settled = await self.confirm("Close this report?")
        if is_settled:
            try:
                await self.store.write(moderation.close, complaint.id)
                self.notice = f"{self.notice} The report is closed.".lstrip()
                log.info("%r closed report %d", self.call.player.name, complaint.id)
            finally:  # Another sysop may have closed it first.
                await self.enter()
        return None

    def occasion(self) -> Hashable:
        return self._waiting[self.page].id if self._waiting else None

    def content(self) -> Part:
        body = self._complaint() if self._waiting else Words(label("No reports are waiting."))
        return Stack(
            MARGIN, Heading(self.gallery, "Reports"), Gap(least=1), body, GAP, self.folio()
        )

    def _complaint(self) -> Part:
        one = self._waiting[self.page]
        seconds = time.time() - one.made_at
        when = f"{times.span(seconds)} ago" if seconds >= 60 else "just now"
        who = strong(one.by) + label(" reported ") + strong(one.speaker) + label(f" {when}:")
        said = (Quoted(label(words)) for words in one.remarks)
        return Limited(WIDEST, Stack(Words(who, is_flush=True), GAP, *said, is_flush=True))
