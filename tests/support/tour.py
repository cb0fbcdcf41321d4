"""A scripted visit to every screen, on a board with made-up players."""

import random
import re
import time
from typing import NamedTuple

from door.matches import cup, play, summaries, talk
from door.rules.game import RESIGN
from door.scores import contests, jackpot, news
from tests.support import post
from tests.support.caller import PASSWORD
from tests.support.people import close_season_as, scored
from tests.support.site import eventually
from tests.support.tables import JOINING_ORDER, bank, start

A_GAME_OF_GROAN = (
    "345 266 s 456 12J 3G5 556 s 112 s 234 GG6 666 145 s G22 455 36J 246 s 135 224 356 466 155 "
    "GG2 123 4G4 566 344 s 25J 446 G15 236 s"
)
BANKS = ("111534", "666123", "112233", "555123")


class Cast(NamedTuple):
    visitor: str
    regulars: list[str]  # The first eleven come to the table.
    pot: int
    scale: int  # Of the regulars' scores.
    remark: str
    minutes_left: int | None


EVERYDAY = Cast(
    "Robin",
    [
        "Tinker",
        "Lord Vex",
        "Zoë",
        "Oak",
        "Mab",
        "Quill",
        "Fizz",
        "Nine Lives",
        "Hex",
        "Wren",
        "Ajax",
        "Pip",
        "Dame Luck",
    ],
    0,
    1,
    "go on, roll it",
    None,
)
EXTREME = Cast(
    "W" * 20,
    [f"{letter * 19}x" for letter in "ABCDEFGHIJKLM"],
    9_000_000,
    30_000,
    "a remark as long as any can be, which is sixty letters long.",
    999,
)


class Tour:
    """At each stop, `look` is given its name, the visitor's call, and words that must be there."""

    def __init__(self, site, store, server, cast, look):
        self.site, self.store, self.server, self.cast, self.look = site, store, server, cast, look

    async def stop(self, name, keys, *signs):
        keyboard = self.call.terminal.keyboard
        last_key_time = keyboard.last_key_time
        await self.me.does(keys, signs[0].replace(" ", r"\s+"))
        await eventually(lambda: not keys or keyboard.last_key_time > last_key_time)
        await eventually(lambda: not keyboard.keys and not keyboard._waiter.done())
        self.call.timekeeper.minutes_left = (
            self.cast.minutes_left if self.call.is_signed_on else None
        )
        self.look(name, self.call, signs)

    async def everything(self):
        await self.fill_the_board()
        self.me = await self.server.call()
        [self.call] = await eventually(lambda: list(self.server.switchboard.calls.values()))
        self.call.is_sysop = True
        await self.me.sees("████")
        await self.stop("title", "", "Handle:", "Any handle will do")
        await self.stop(
            "sign-up", f"{self.cast.visitor}\r", "use nowhere else", "Choose a password:"
        )
        await self.stop(
            "main menu", f"{PASSWORD}\r" * 2, "Who's on", "start here", "The Daily", "Goodbye"
        )
        await self.groan()
        await self.zilch()
        await self.the_rest()
        await self.contests()
        await self.duel()
        await self.among_friends()
        await self.the_cup()
        await self.house_rules()
        await self.word_from_others()

    async def fill_the_board(self):
        chance = random.Random(1992)
        if self.cast.pot:
            await self.store.write(jackpot.adjust, self.cast.pot, "")
        names = [
            name.replace("x", "y") if len(name) > 15 else f"{name} Jr"
            for name in self.cast.regulars
        ]
        for season in range(3):
            for name in names:
                await scored(self.store, name, self.cast.scale * round(chance.gauss(225, 55)))
            if season < 2:
                await self.store.write(close_season_as, f"1992-0{season + 1}")

    async def groan(self):
        moves = A_GAME_OF_GROAN.split()
        self.site.load_dice(*(move for move in moves if move != "s"), "456", "3GJ")
        keys = "".join("s" if move == "s" else "r" for move in moves)
        buckets = ("Current Points", "Hi-Score Points", "Turns Left", "unsaved points")
        await self.me.does(f"g{keys}rrc", "Ask|coach has")
        await self.stop("coach's warning", "", "as coached|coach has", *buckets)
        await self.stop(
            "groan",
            "y" if "Ask?" in self.me.text else "",
            "Coach:|coach has",
            "Rolled 3 GROAN JACKPOT",
            *buckets,
        )
        await self.stop("help", "?", "Press any key", "Roll the dice")
        for name, roll, words in (("a triple", "555", "triple"), ("a win", "JJJ", "whole pot")):
            self.site.load_dice(roll)
            await self.me.does("xr", words)
            await eventually(lambda: self.call.viewer.showing._stage < 0)
            await self.stop(name, "", words, *buckets)
        await self.stop("leaving", "sq", r"You finish on \d+", "Give up", "Play on")
        await self.stop("game over", "y", r"Final score \d+", r"Rank \d+ of")
        await self.stop("review", "v", "peak")
        if "mattered" in self.me.text:
            await self.stop("groan mistake", "\r", "You had", "Better:", *buckets)
            self.me.press("q")
        await self.me.does("q\r", "Who's on")
        await self.me.stop_animation()

    async def zilch(self):
        self.others = others = [await self.server.player(name) for name in self.cast.regulars[:11]]
        await self.sit(others[:2])
        await self.stop("lobby", "z", "2 of 12", "Play the Master")
        await self.stop("waiting table", "j", "3 players seated", "1 vacant", "= vacant")
        await self.play_a_round(others[:2])
        picked = (
            "Selected 150",
            "Turn total 550",
            "kept 400 and rolled 1 5 3",
            r"key 3|\[3\]",
            "Your turn",
        )
        await self.stop("zilch", "rar12", *picked, self.cast.remark)
        await self.stop("table talk", "t", "Say:", self.cast.remark[:8])
        await self.stop(
            "scoring card", "\ri", "Three different pairs", "final round", "resets your"
        )
        await self.stop("player menu", "qp", "Leave Game")
        await self.stop("mute", "m", "heard")
        await self.stop("reporting", "qr\r", "Show the sysop what")
        await self.me.does("y", "Reported")
        await self.stop("dice close-up", "cq", "Score 0", *picked)
        await self.stop("score sheet", "pcq", "Best turn|W.. 0", *picked)
        await self.stop("a zilch", "pcq2r", "ZILCH! 500 lost")
        for other in others[:2]:
            await other.does("qyq", "Open a table")
        await self.stop("winner", "", "it ended too soon", "wins with 0")

        await self.me.does("q", "Open a table")
        await self.sit(others)
        await self.stop("twelve waiting", "j", "12 players seated")
        await self.play_a_round(others)
        everybody = [name[:3] for name in self.cast.regulars[:11]]
        await self.stop("twelve", "rar12", *picked, self.cast.remark, *everybody)
        await self.stop("twelve's scores", "pccq", "Best turn|W.. 0", *picked)
        await self.stop("table help", "pcq?", "Press any key")
        self.site.load_dice("12")
        await self.me.does("\x1b\0" + "2r", "rolled 1 2")  # A mistake, for the review.
        for other in others:
            await other.does("qyq", "Open a table")
        await self.stop("twelve finish", "", "it ended too soon", "wins with 0")
        await self.me.does("qq", "Who's on")

    async def sit(self, others):
        for poses, other in enumerate(others, 4):
            await other.does(
                "j" if "Open a table" in other.text else "zj", "Waiting for players|players seated"
            )
            await other.does("p" + "p" * (poses % 8), "Pose")
            other.press("q")
            await other.loses_sight_of("Pose")

    async def play_a_round(self, others):
        """The visitor goes last."""
        seated = dict(
            sorted(zip(JOINING_ORDER, [*others, self.me], strict=False), key=lambda s: s[0])
        )
        order = list(seated.values())
        first = (order.index(self.me) + 1) % len(order)
        self.site.load_dice(str(first + 1))
        self.me.press("s")
        for turn, other in enumerate((order[first:] + order[:first])[:-1]):
            await bank(self.site, other, BANKS[turn % len(BANKS)])
        self.site.load_dice("444236", "153", *["22"] * (len(others) == 2))
        others[1].press(f"t{self.cast.remark}\r")
        await self.me.sees(rf"Your turn[^\0]*{re.escape(self.cast.remark[:10])}")

    async def the_rest(self):
        for name, keys, *signs in (
            ("my games", "m", "3 games", "finished"),
            ("result", "\r", "wins with 0", "Ended"),
            ("zilch replay", "rnn", "move 3 of", r"Estimate: .*\d%"),
            ("zilch review", "qv", "Chance at the start", "peak", "estimate"),
            ("each player's luck", "\x1b[F", "What each player did"),
            ("zilch mistake", "\r", "You had", "Better:", "Turn total"),
            ("groan replay", "qqq++\rrnnn", "move 4 of", "Rolled 4 5 6"),
            ("high scores", "qqqh", "best game", "Score"),
            ("ratings", "z", "rated games", "Rating"),
            ("hall of fame", "qf", "champions"),
            ("biggest wins", "n", "biggest wins"),
            ("card", "qc", "Points fed"),
            ("feats", "\x1b[F", "For winning a"),
            ("who's on", "qw", "players on now"),
            ("instructions", "qi", "before they groan"),
            ("more instructions", "n", "Page 2"),
            ("scoring", "n", "Page 3"),
            ("options", "qo", "Character set", "SSH keys"),
            ("ssh keys", "k", "Add a key"),
            ("pasting a key", "assh-ed25519 " + "A" * 90, "AAAA", "Paste a public key:"),
            ("sysop", "\x1b\0qqs", "Kick a caller", "1 waiting"),
            ("desk", "d", "reported", "Dismiss", self.cast.remark[:8]),
            ("talk", "qt", self.cast.remark[:8]),
            ("a report", "qr", "reported", self.cast.remark[:8]),
        ):
            await self.stop(name, keys, *signs)

    async def duel(self):
        """Watched, and then one of the visitor's own, reviewed."""
        await self.me.does("q", "Who's on")
        ann, bob = self.others[8:10]
        for other in (ann, bob):
            await other.does("q", "Who's on")
        await bank(self.site, (await start(self.site, [ann, bob]))[0], BANKS[0])
        await self.stop("watching", "z1", r"To win: .*\d%", "banked 1050")
        await bob.does("qyq", "Open a table")
        await ann.does("q", "Open a table")
        await self.me.does("q", "Open a table")
        self.site.load_dice("1", "511346", "11523", "23")
        await self.stop("zilch coach", "mrcy", "Coach: keep", r"to win; keep .*%\.")
        await self.me.does("12rar", "ZILCH")
        await self.me.does("qyq", "Open a table")
        await self.stop(
            "duel review", "qm\rv", "Chance at the start", "Opponent's mistakes", "give up"
        )
        await self.stop("duel mistake", "2", "You had", "Turn total", "The Master")
        await self.stop("every mistake", "qa", "Costliest choices", "give up")
        await self.me.does("qqq", "Against")

    async def contests(self):
        name = "Friday Night" if self.cast.scale == 1 else "E" * contests.LONGEST_EVENT_NAME
        now = time.time()
        await self.store.write(contests.add_event, name, "groan", now, now + 86_400, 3)
        await self.store.write(news.set_message, self.cast.remark)
        for rolls, other in enumerate(self.others[:7], 1):
            await other.does("qd" + ("r" * rolls + "s") * 40, "Final score")
        await self.stop("daily game", "qqdrrs", "coach will play", "Turns Left")
        await self.stop("the daily", "rrrs" * 40, "same dice", "Streak 1 day", "next opens")
        await self.stop("turn by turn", "w", "Parted on|very same|Page 1")
        await self.stop("the day's table", "qt", "against the coach", "Margin")
        await self.stop("event", "qqee", "1 entrant", "Game 1 of 3")
        await self.stop("an event's game", "g" + "rrrs" * 40, "same dice", "Game 2 of 3", "1st")
        await self.stop("an event's table", "q", "Margin", "Game 2 of 3")
        await self.stop(
            "main menu with news", "q", r", rank \d", "You earned", "on now", "Who's on"
        )
        await self.stop("the Daily on a card", "c\x1b[Fp", "Days played")
        await self.me.does("q", "Who's on")
        await self.stop("a one-liner", "no" + self.cast.remark, self.cast.remark[-6:], "Say:")
        await self.stop("news", "\r", "in today's News", "Sysop:", "One-liner")
        await self.stop("removing a line", "d", "Remove", "1")
        await self.me.does("q", "One-liner")

    async def among_friends(self):
        friend, name = self.others[7], self.cast.regulars[7]
        await self.stop("picking a name", "qzi\t", "Recent callers", "Player:")
        await self.stop("own table", "\ro", "Target", "Clock", "Private", "Remove a player")
        await self.stop("removing", "r", "Remove")
        await self.stop("private table", "qq", "invited", "rivate")
        await self.me.does("qq", "Who's on")
        await friend.does(f"p{self.cast.visitor}\r", "Turn 1 of 5")
        await post.play_turns(self.site, friend, "111234")
        await friend.does(f"t{self.cast.remark}\r", "challenge is sent")
        await self.stop("a challenge", "m\r", r"by post\?", "challenge")
        self.site.load_dice("444236")
        await self.stop(
            "by post", "y ra", "Selected 400", "Turn 1 of 5", "5000", "hours left|days left"
        )
        self.site.load_dice("111")
        await self.me.does("ras", "banked 1400")
        await post.play_turns(self.site, self.me, "555234", turns=(2, 3))
        friend.press("ply")
        await self.stop("rated", "", r"Your rating is \d+", "provisional", r"\+\d+")
        await self.stop("a rival's card", "qv", name[:10], "Challenge", "Block")

    async def the_cup(self):
        """With its games then ended all at once, for the main menu to tell."""
        me = self.call.player.id
        await self.me.does("qq", "Who's on")
        await self.stop("the cup", "zu", "finds you opponents", "Join")
        for (other,) in self.site.sql("SELECT id FROM players WHERE kind = 'account' LIMIT 2"):
            await self.store.write(cup.join, other)
        await self.stop("in the cup", "j", "Your move against", "Leave the Cup")
        for _ in range(2):
            for game in await self.store.read(summaries.unfinished, me):
                await self.store.write(play.act, game.match_id, me, RESIGN)
            await cup.keep_up(self.store)
        await self.stop("the cup's table", "qu", "Points", "You are in")
        await self.stop("endings", "qq", "Cup: you resigned against", "Who's on")

    async def house_rules(self):
        await self.stop("choosing rules", "zh", "House rules", "farkle", "not rated")
        await self.stop("how rules differ", "2", "How they differ", "Two triples", "cost nothing")
        await self.stop("a farkle card", "qni", "Four alike and a pair", "1000/2000/3000")
        await self.me.does("qqh1", "House rules")
        other = self.others[10]
        await other.does("zh2qn", "Waiting for players")
        await self.me.sees("farkle")
        await self.stop("agreeing to rules", "j", "farkle rules", "cost nothing", "Play by these")
        await other.does("qq", "Who's on")
        await self.me.does("qq", "Who's on")

    async def word_from_others(self):
        me = self.call.player.id
        other = next(one for one in await self.store.read(cup.members) if one != me)
        for _ in range(talk.UNREAD_NOTES):
            await self.store.write(talk.leave_note, other, me, self.cast.remark)
        await self.me.sees("Read your notes")
        await self.stop("a note", "r", "wrote to you", "Answer", self.cast.remark[:8])
        await self.stop("answering", "a", "Note:", "opens the next call")
        await self.me.does("\x1b\0\r", "Who's on")
        await self.site.output("end-season", "--yes")
        [(season,)] = self.site.sql(
            "SELECT max(id) FROM contests WHERE kind = 'season' AND is_closed"
        )
        self.call.viewer.keys.append(f"//seasons/{season}")
        self.call.viewer.wake()
        await self.stop("a season's end", "", "is over", "Champion", "best moment")
