"""What a sysop adds to each BBS: the door, a line at logon, and the bulletins.

In a step, $door and $logon are commands, $program is dicedoor itself, and $home is the BBS's
directory. $news and its like are the paths of bulletins, less their endings.
"""

from enum import Enum, auto
from typing import NamedTuple

from door.system.launching import IS_WINDOWS


class Launch(Enum):
    """How a host is told what to run."""

    COMMAND_LINE = auto()
    ARGUMENT_LIST = auto()
    SCRIPT = auto()  # Which is given only the node's number.


class Instruction(NamedTuple):
    words: str
    text: str = ""
    file: str = ""  # In the BBS's directory, if `setup --write` can put the text there.
    comment: str = ""  # How one begins in that file, if it is the BBS's own and is only added to.


class Host(NamedTuple):
    title: str
    steps: tuple[Instruction, ...]
    door: str  # The command's last words. For a script, they are followed by `dropfile`.
    logon: str
    launch: Launch = Launch.COMMAND_LINE
    longest: int = 999  # For a command line.
    dropfile: str = ""  # For a script, in $home, with $node for the node's number.


# Synchronet quotes its own path if need be. The others' may hold a space on Windows.
_QUOTE = '"' if IS_WINDOWS else ""
_AT_LOGON = "To tell callers at logon what waits for them,"
_OTHER_BULLETINS = (
    "The bulletins are first written when somebody has played. Beside $news.ans\n"
    "there are others, such as each game's high scores."
)

HOSTS = {
    "synchronet": Host(
        "Synchronet",
        (
            Instruction(
                "The door, and a line at logon.",
                """\
                Name: Groan & Zilch
                Desc: Two dice games with one live Jackpot
                Cats: Games

                [prog:DICEDOOR]
                name = Groan & Zilch
                cmd = $door
                type = XTRN_DOOR32
                settings = XTRN_NATIVE | XTRN_MULTIUSER | XTRN_BIN
                required = true

                [prog:DICELOGN]
                name = Groan & Zilch: what waits at logon
                cmd = $logon
                type = XTRN_DOOR32
                event = EVENT_LOGON
                settings = XTRN_NATIVE | XTRN_MULTIUSER | XTRN_EVENTONLY""",
                "xtrn/dicedoor/install-xtrn.ini",
            ),
            Instruction(
                "Install them: jsexec install-xtrn ../xtrn/dicedoor\n"
                "If an older Synchronet does not know XTRN_BIN, take out that and --untranslated."
            ),
            Instruction(
                "The bulletins. In scfg, add a Text File Section with the code DICEDOOR.",
                """\
                [$news.ans]
                desc = News

                [$daily.ans]
                desc = The Daily

                [$fame.ans]
                desc = Hall of Fame""",
                "data/text/dicedoor.ini",
            ),
            Instruction(_OTHER_BULLETINS),
            Instruction(
                "Synchronet's sysops have level 90: put sysop_level = 90 in dicedoor.toml."
            ),
        ),
        door="--untranslated %f",
        logon="--pause %f",
        longest=100,
    ),
    "mystic": Host(
        "Mystic",
        (
            Instruction(
                "In the menu editor (mystic -cfg), add an item with this action:",
                """\
                Command   D3 (Exec DOOR32 program)
                Data      $door""",
            ),
            Instruction(
                f"{_AT_LOGON} add this to the prelogin menu:",
                """\
                Hot key   FIRSTCMD
                Command   D3 (Exec DOOR32 program)
                Data      $logon""",
            ),
            Instruction(
                "To show the news as a bulletin, add an item with this action:",
                """\
                Command   GD (Display a file)
                Data      $news""",
            ),
            Instruction(_OTHER_BULLETINS),
        ),
        door=f"{_QUOTE}%Pdoor32.sys{_QUOTE}",
        logon=f"--pause {_QUOTE}%Pdoor32.sys{_QUOTE}",
        longest=160,
    ),
    "enigma": Host(
        "ENiGMA½",
        (
            Instruction(
                "Menus for the door, a line at logon, and the news as a bulletin.",
                """\
                {
                    menus: {
                        doorDicedoor: {
                            desc: Groan & Zilch
                            module: abracadabra
                            config: {
                                name: dicedoor
                                dropFileType: DOOR32
                                cmd: $program
                                args: $door
                                io: socket
                            }
                        }
                        dicedoorLogon: {
                            module: abracadabra
                            next: mainMenu
                            config: {
                                name: dicedoor-logon
                                dropFileType: DOOR32
                                cmd: $program
                                args: $logon
                                io: stdio
                            }
                        }
                        dicedoorNews: {
                            art: "$news.ans"
                            config: { cls: true, pause: true }
                        }
                    }
                }""",
                "config/menus/dicedoor.hjson",
            ),
            Instruction(
                "Add dicedoor.hjson to the includes at the top of your main menu file.\n"
                "Point menu items at @menu:doorDicedoor and @menu:dicedoorNews.\n"
                f"{_AT_LOGON} make dicedoorLogon the `next` of the\n"
                "login sequence's last step."
            ),
            Instruction(_OTHER_BULLETINS),
            Instruction(
                "ENiGMA½ opens a port for each call, and older versions do so on every address.\n"
                "Let only your BBS's own ports through the firewall."
            ),
            Instruction("ENiGMA½'s sysops have level 100: put sysop_level = 100 in dicedoor.toml."),
        ),
        door="--connect {srvPort} {dropFilePath}",
        logon="--channel stdio --pause {dropFilePath}",
        launch=Launch.ARGUMENT_LIST,
    ),
    "wwiv": Host(
        "WWIV",
        (
            Instruction(
                "In the chain editor (//CE), add:",
                f"""\
                Description   Groan & Zilch
                Filename      $door
                ANSI          Optional
                Exec Mode     {"DOOR32 (Socket)" if IS_WINDOWS else "STDIO"}
                Multi user    Yes""",
            ),
            Instruction(
                f"{_AT_LOGON} put this under [WWIV] in wwiv.ini,\n"
                "with STDIO among the flags of SPAWNOPT[LOGON]:",
                "LOGON_CMD = $logon",
            ),
            Instruction(
                "To show the news as a bulletin, add a menu item with this action:",
                """\
                Command   PrintFile
                Data      $news.ans""",
            ),
            Instruction(_OTHER_BULLETINS),
        ),
        door=f"{_QUOTE}%E{_QUOTE}",
        logon=f"{_QUOTE}%1{_QUOTE}",
        longest=79,
    ),
    "talisman": Host(
        "Talisman",
        (
            Instruction(
                "Add this to a menu's .toml file. If that menu has a Z already, choose another\n"
                "hotkey, as the first match wins.",
                """\
                [[menuitem]]
                command = "RUNDOOR"
                hotkey = "Z"
                data = "$door\"""",
            ),
            Instruction(
                "A line at logon, for callers who have something waiting.",
                """\
                [[loginitem]]
                command = "RUNDOOR"
                data = "$logon\"""",
                "data/loginitems.toml",
                comment="#",
            ),
            Instruction(
                "The news as a bulletin.",
                """\
                [[bulletin]]
                name = "Groan & Zilch"
                file = "dicedoor"
                hotkey = "Z\"""",
                "data/bulletins.toml",
                comment="#",
            ),
            Instruction(
                "For that, put this in dicedoor.toml:", "news_bulletin = '$home/gfiles/dicedoor'"
            ),
            Instruction(
                "If Talisman's temp path is not its own temp folder, change it in the scripts."
            ),
        ),
        door="",
        logon="--pause",
        launch=Launch.SCRIPT,
        dropfile="temp/$node/door32.sys",
    ),
    "magicka": Host(
        "Magicka",
        (
            Instruction(
                "The door.",
                """\
                [Dicedoor]
                command = $door
                stdio = true
                codepage = CP437""",
                "config/doors.ini",
                comment=";",
            ),
            Instruction(
                "Add this to menus/doors.mnu, and end its last line with Enter:",
                """\
                HOTKEY Z
                COMMAND RUNDOOR
                DATA Dicedoor""",
            ),
            Instruction(
                f"{_AT_LOGON} put this at the top of\nscripts/login_stanza.lua:",
                'bbs_run_door("$logon", true, "CP437")',
            ),
            Instruction(
                "To show the news as a bulletin, put this under [text files] in bbs.ini:",
                "Dice news = $news.ans",
            ),
            Instruction(_OTHER_BULLETINS),
        ),
        door="--channel stdio",
        logon="--channel stdio --pause",
        launch=Launch.SCRIPT,
        dropfile="node$node/door32.sys",
    ),
    "other": Host(
        "the BBS",
        (
            Instruction(
                "Add a native door for several nodes at once, on standard I/O or a DOOR32 socket.\n"
                "Have the BBS write DOOR32.SYS if it can, in a separate folder for each node.\n"
                "In place of DROPFILE, put its code for that file or folder.",
                "Command   $door",
            ),
            Instruction(f"{_AT_LOGON} run this in the same way:", "Command   $logon"),
            Instruction(
                "To show the news as a bulletin, display this file, or its .asc:", "$news.ans"
            ),
            Instruction(_OTHER_BULLETINS),
            Instruction(
                "To see what the door makes of a dropfile, run: $program dropfile DROPFILE"
            ),
        ),
        door="DROPFILE",
        logon="--pause DROPFILE",
    ),
}
