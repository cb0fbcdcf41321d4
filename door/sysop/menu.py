"""The sysop's menu inside the door, and the screens that it leads to."""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from door.call.call import Call
from door.errors import Refusal
from door.limits import is_listed
from door.matches import summaries, talk
from door.matches.talk import DAYS_KEPT
from door.players import accounts, presence
from door.scores import calendar, news, results
from door.screens import match_words, talking, times
from door.screens.screen import NO_SUCH_SCREEN, Screen
from door.store import backups
from door.sysop import bans, corrections, desk, merging, messages, moderation, people
from door.sysop.bans import Target
from door.sysop.desk import Concern, DeskItem
from door.term.keys import Key
from door.text import counted, shorten
from door.view.frame import Binding, Field
from door.view.nodes import (
    Art,
    Chapter,
    Chapters,
    Menu,
    Nodes,
    Pair,
    Paragraph,
    Remark,
    Section,
    Talk,
    Title,
)
from door.view.text import strong

LONGEST_NAME = 80
LONGEST_LIST = 150
MISTAKE = "dicedoor.toml has a mistake. Run: dicedoor config"

log = logging.getLogger(__name__)


class ForTheSysop(Screen):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        if not call.is_sysop:
            raise Refusal(NO_SUCH_SCREEN)


class SysopMenu(ForTheSysop):
    title = "Sysop"

    async def on_open(self) -> None:
        if self.store.settings_mistake():
            self.notice = MISTAKE

    async def load(self) -> None:
        self._message = await self.store.read(news.message)
        self._online = await self.store.read(presence.count)
        self._complaints = await self.store.read(summaries.complaints_waiting)

    def topics(self) -> list[str]:
        return [news.HEADLINES_TOPIC]

    def view(self) -> Nodes:
        return [Title(self.title), Pair([Menu("sysop")], [Art("sysop")])]

    def bindings(self) -> Sequence[Binding]:
        link = self.link
        online = f"{self._online} on"
        waiting = f"{self._complaints} waiting" if self._complaints else ""
        items = [
            link("H", "High scores", "/high-scores", "Every table, this season or all time"),
            link("W", "Who's on", "/players", "Everybody, on every node", state=online),
            link("D", "Desk", "/sysop/desk", "What wants your decision, with the evidence"),
            link(
                "R", "Reports", "/sysop/reports", "Talk that players have reported", state=waiting
            ),
            link("T", "Talk", "/sysop/talk", "What has been said lately, at every table"),
            Binding("K", "Kick a caller", self._kick, "End a call; the game is kept"),
            Binding("B", "Ban", self._ban, "A player, an address or a subnet"),
            Binding("U", "Unban", self._unban, "Let a player or an address back in"),
            Binding(
                "V", "Void games", self._void, "Take games out of the record, or put them back"
            ),
            Binding("G", "Merge players", self._merge, "Make one player of two"),
            Binding("P", "Password", self._reset_password, "Give an account a new one"),
            Binding("N", "Notice to all nodes", self._send_notice, "One line, on every screen"),
            Binding("L", "Note to one player", self._leave_note, "It opens their next call"),
            Binding("M", "Message of the day", self._set_message, "It stays on the main menu"),
        ]
        found = [item._replace(menu="sysop") for item in items]
        if self._message:
            hint = "Take it down after a time"
            found.append(Binding("E", "Expire the message", self._expire_message, hint))
        return [*found, self.back()]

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

    async def _kick(self) -> None:
        if name := await self.ask(Field("Kick whom?", LONGEST_NAME)):
            player = await self.store.write(people.kick, name)
            log.info("%r kicked %r", self.call.player.name, player.name)
            await self.load()
            self.notice = f"{player.name} is off the line."

    async def _ban(self) -> None:
        if typed := await self.ask(Field("Ban whom?", LONGEST_NAME)):
            await ask_and_ban(self, await self.store.read(bans.target, typed))
            await self.load()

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

    async def _leave_note(self) -> None:
        if name := await self.ask(Field("A note for whom?", LONGEST_NAME)):
            player = await self.store.read(people.named, name)
            await talking.leave_note(self, talk.SYSOP, player.id, player.name)

    async def _expire_message(self) -> None:
        if typed := await self.ask(Field("For how long (12h, 7d, ever)?", LONGEST_NAME)):
            seconds = bans.parse_duration(typed.strip())
            await self.store.write(news.set_message, self._message, seconds)
            self.notice = f"It comes down in {times.span(seconds)}." if seconds else "It stays up."

    async def _set_message(self) -> None:
        present = await self.store.read(news.message)
        self.notice = f"Now: {present}" if present else ""
        if (words := await self.ask(Field("Message:", news.LONGEST_MESSAGE))) is None:
            return
        if words.strip() or (present and await self.confirm("Take the message down?")):
            await self.store.write(news.set_message, words)
            await self.load()
            log.info("%r set the message of the day to %r", self.call.player.name, words)
            self.notice = "The message is up." if words.strip() else "The message is taken down."


async def ask_and_void(screen: Screen, match_ids: list[int]) -> None:
    """If the first is void already, it is an offer to put them back."""
    store = screen.store
    to_void = not await store.read(results.is_void, match_ids[0])
    games = await store.read(corrections.describe_games, match_ids, to_void)
    screen.notice = shorten(". ".join(games), LONGEST_LIST)
    change = corrections.void_question(match_ids, to_void)
    if await screen.confirm(f"{change}?"):
        await store.write(results.set_void, match_ids, to_void)
        _done(screen, change)


async def ask_and_merge(screen: Screen, from_id: int, into_id: int) -> bool:
    """It cannot be undone, so a backup is made first."""
    store = screen.store
    change = await store.read(merging.describe, from_id, into_id)
    screen.notice = f"{change}."
    if not await screen.confirm("It cannot be undone. Merge them?"):
        return False
    path = backups.next_automatic_path(store.data_dir, "merge")
    try:
        await store.read(backups.back_up, path)
    except backups.CannotWrite as error:
        log.error("%s", error)
        raise Refusal("No backup could be made, so nothing was merged. See the log.") from error
    await store.write(merging.merge, from_id, into_id)
    backups.prune_automatic(path, "merge")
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
    is_oneself = (player.id == call.player.id) if player else not subnets
    if is_oneself:
        raise Refusal("That would shut you out.")
    if not await screen.confirm(f"Ban {player.name}?" if player else f"Ban {whom} for {length}?"):
        return False
    if player and subnets:
        what = Target(None, subnets) if len(subnets) == 1 else f"their {len(subnets)} addresses"
        if not await screen.confirm(f"And {what}, for {length}?"):
            subnets = []
    whom = Target(player, subnets)
    await screen.store.write(bans.ban, whom)
    log.info("%r banned %r", call.player.name, str(whom))
    screen.notice = f"Banned: {whom}."
    if player and (closed := await screen.store.write(moderation.close_all_of, player.id)):
        screen.notice += " The report is closed." if closed == 1 else " Their reports are closed."
    return True


REMARKS_SHOWN = 200
EVIDENCE_SHOWN = 6


class TalkLog(ForTheSysop):
    """The latest conversation first, and each in the order that it was said."""

    title = "Talk"

    async def load(self) -> None:
        self._said = await self.store.read(moderation.recent_talk, REMARKS_SHOWN)

    def view(self) -> Nodes:
        talks = [
            self._conversation([*run][::-1])
            for _, run in groupby(self._said, lambda one: one.where)
        ]
        nothing = Paragraph(f"Nothing said in the last {DAYS_KEPT} days.")
        return [Chapters([Chapter(self.title, talks or [nothing], is_prose=bool(talks))])]

    def _conversation(self, said: list[moderation.Overheard]) -> Section:
        began = calendar.minute_of(said[0].said_at, calendar.zone_of(self.call.settings))
        remarks = [
            Remark(at, match_words.speaker(one.name), one.words) for at, one in enumerate(said)
        ]
        return Section(f"{began}, {said[0].where}", [Talk(remarks, is_whole=True)])


class Desk(ForTheSysop):
    """One item at a time."""

    title = "Desk"
    if_empty = "Nothing wants a decision."
    _at = 0

    async def find(self) -> list[DeskItem]:
        return await self.store.read(desk.items)

    async def load(self) -> None:
        self._items = await self.find()
        self._at = min(self._at, max(0, len(self._items) - 1))

    def view(self) -> Nodes:
        if not self._items:
            return [Title(self.title), Paragraph(self.if_empty)]
        item = self._items[self._at]
        evidence, rest = item.evidence[:EVIDENCE_SHOWN], item.evidence[EVIDENCE_SHOWN:]
        if rest:
            evidence.append(f"And {len(rest)} more. See: dicedoor desk")
        remarks = [Remark(hash((item.id, at)), "", words) for at, words in enumerate(evidence)]
        quoted = Talk(remarks, is_whole=True)
        place = f"Page {self._at + 1} of {len(self._items)}" if len(self._items) > 1 else ""
        return [Title(self.title), Paragraph(strong(item.summary)), quoted, Paragraph(place)]

    def bindings(self) -> Sequence[Binding]:
        if not self._items:
            return [self.back()]
        item = self._items[self._at]
        actions = (self._remedy(item), self.dismissal(item))
        found = [one._replace(action=partial(self._attend, one.action)) for one in actions]
        if len(self._items) > 1:
            found.append(Binding("N", "Next", partial(self._step, 1), also=(" ", Key.RIGHT)))
            found.append(Binding("P", "Prev", partial(self._step, -1), also=(Key.LEFT,)))
        return [*found, self.back()]

    def _step(self, direction: int) -> None:
        self._at = (self._at + direction) % len(self._items)

    async def _attend(self, action: Callable[[], Any]) -> None:
        try:
            await action()
        finally:  # Another sysop may have dealt with it first.
            await self.load()

    def _remedy(self, item: DeskItem) -> Binding:
        if item.kind is Concern.REPORT:
            ban = partial(self._ban, item.players[0])
            return Binding("B", "Ban", ban, "Ban the speaker, and close the report", is_costly=True)
        if item.kind is Concern.SAME_PERSON:
            merge = partial(ask_and_merge, self, item.players[-1], item.players[0])
            return Binding("M", "Merge", merge, "Merge the newest into the oldest", is_costly=True)
        void = partial(ask_and_void, self, item.games)
        return Binding("V", "Void", void, "Void these games", is_costly=True)

    async def _ban(self, player_id: int) -> None:
        await ask_and_ban(self, await self.store.read(bans.with_addresses, player_id))

    def dismissal(self, item: DeskItem) -> Binding:
        done = f"Done: Dismiss {item.id}."
        dismiss = partial(self.dismiss, item, "Take this off the desk?", done)
        return Binding("D", "Dismiss", dismiss, "Take this item off the desk")

    async def dismiss(self, item: DeskItem, question: str, done: str) -> None:
        if await self.confirm(question):
            await self.store.write(desk.dismiss, item)
            log.info("%r dismissed %s", self.call.player.name, item.id)
            self.notice = done


class Reports(Desk):
    """Only the desk's reports, the oldest first."""

    title = "Reports"
    if_empty = "No reports are waiting."

    async def find(self) -> list[DeskItem]:
        return await self.store.read(desk.reports)

    def dismissal(self, item: DeskItem) -> Binding:
        close = partial(self.dismiss, item, "Close this report?", "The report is closed.")
        return Binding("C", "Close", close, "Close the report")
