"""The shape of the code, as docs/architecture.md gives it."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from collections import Counter

import door
from door import cli
from door.games import GAMES
from tests.support.hosts import door32
from tests.support.site import ROOT

# A part may import those in later rows, and never those beside or before it.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"rules", "sysop", "dropfile", "call.visit", "lines"},
    {"games"},
    {"ui"},
    {"call"},
    {"ui.kit", "matches"},
    {"scores"},
    {"players"},
    {"store", "term"},
    {"aside", "core", "last_good", "limits", "log"},
    {"settings", "files"},
    {"drafts"},
    {"system"},
    {"errors", "progress", "shipped", "text", "__init__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
SOURCES = {
    ".".join(path.relative_to(ROOT / "door").with_suffix("").parts): ast.parse(path.read_text())
    for path in sorted((ROOT / "door").rglob("*.py"))
}
SQL = re.compile(r"\b(SELECT .*FROM|INSERT .*INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA \w)")
SPEAKS_SQL = ("store.", "players.", "scores.", "matches.", "sysop.")
# The list of games, the public name from release 1.0, and the command whose flags name games.
NAMES_GAMES = ("games.", "rules.", "cli.odds")


def nodes(tree, *kinds):
    """Leaving out what is there only for the type checker."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, kinds):
            yield node
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield from nodes(node, *kinds)


def imports(tree):
    for node in nodes(tree, ast.Import, ast.ImportFrom):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        yield from (prefix + alias.name for alias in node.names)


def strings(tree):
    return [node.value for node in nodes(tree, ast.Constant) if isinstance(node.value, str)]


def part_of(module):
    return max((part for part in DEPTH if f"{module}.".startswith(f"{part}.")), key=len)


def is_a_screen(module):
    return module.startswith("ui.") or ".screens." in module


def test_imports_point_one_way():
    for module, tree in SOURCES.items():
        for name in imports(tree):
            package, _, other = name.partition(".")
            if package == "door" and other != "__version__" and part_of(other) != part_of(module):
                assert DEPTH[part_of(other)] > DEPTH[part_of(module)], f"{module} imports {name}"


def test_rules_are_pure_and_hold_no_english():
    for module, tree in SOURCES.items():
        used = {name.partition(".")[0] for name in imports(tree)}
        assert "numpy" not in used, module
        if re.fullmatch(r"games\.\w+\.(game|rules.*)", module):
            assert not used & {"asyncio", "os", "random", "secrets", "time", "sqlite3"}, module
            assert not [name for name in imports(tree) if re.match(r"door\.(ui|store|term)", name)]
            docstrings = {
                node.value.value
                for node in nodes(tree, ast.Expr)
                if strings(node) == [getattr(node.value, "value", None)]
            }
            assert not [text for text in set(strings(tree)) - docstrings if text.endswith(".")]


def test_sql_stays_out_of_screens_games_and_lines():
    for module, tree in SOURCES.items():
        if not module.startswith(SPEAKS_SQL):
            assert not list(filter(SQL.search, strings(tree))), module
        if not module.startswith("store."):
            assert not {name.partition(".")[0] for name in imports(tree)} & {"sqlite3", "aiosqlite"}
        if is_a_screen(module):
            assert "tx" not in {node.arg for node in nodes(tree, ast.arg)}, module


def test_a_screen_sends_the_store_only_named_commands_and_data():
    for module, tree in SOURCES.items():
        for call in nodes(tree, ast.Call) if is_a_screen(module) else ():
            if re.search(r"\b(write|post|read|command|act)$", ast.unparse(call.func)):
                assert not list(nodes(call, ast.Lambda)), f"{module}, line {call.lineno}"


def test_a_game_is_named_only_in_its_own_folder():
    files = "|".join(path.stem for path in [*ROOT.glob("ansi/*-*"), *ROOT.glob("data/*/0*")])
    for module in SOURCES:
        source = (ROOT / "door" / f"{module.replace('.', '/')}.py").read_text().lower()
        named = set(
            re.findall("|".join(GAMES), re.sub(f"groan &(amp;)? zilch|{files}", "", source))
        )
        if module.startswith("games.") and module != "games.__init__":
            assert named <= {module.split(".")[1]}, module
        elif not module.startswith(NAMES_GAMES):
            assert not named, module


def test_a_name_means_one_type_and_no_screen_is_loaded_by_a_string():
    classes = Counter(node.name for tree in SOURCES.values() for node in nodes(tree, ast.ClassDef))
    assert [name for name, times in classes.items() if times > 1] == []
    loaders = {"importlib.import_module", "pkgutil.resolve_name"}
    assert [name for name, tree in SOURCES.items() if loaders & set(imports(tree))] == [
        "cli.arguments",
        "shipped",
        "store.schema",
    ]


def test_the_public_names():
    packages = [
        found.name for found in pkgutil.walk_packages(door.__path__, "door.") if found.ispkg
    ]
    public = {
        f"{package}.{name}"
        for package in ["door", *packages]
        for name in importlib.import_module(package).__all__
    }
    assert public == {"door.__version__", "door.rules.zilch.score_keep"}


def test_every_command_is_there_and_is_documented():
    manual = "".join(path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    for name, command in cli.arguments.COMMANDS.items():
        assert callable(pkgutil.resolve_name(f"door.{command.handler}"))
        assert re.search(rf"(dicedoor |`){name}\b", manual), name


async def test_a_door_imports_nothing_that_it_does_not_need(site):
    await site.output("motd", "The first call of all has a board to set up.")
    words = ["-X", "importtime", "-m", "door", "door", door32(site), "--data-dir", site.data_dir]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    shown, imported = await (await site.spawn([sys.executable, *words], **pipes)).communicate(b"q")
    assert b"Who's on" in shown
    heavy = "telnetlib3 rich argon2 openskill confusable websockets h11 asyncssh wcwidth"
    heavy += " shutil tempfile importlib.resources .rules .screens"
    assert [name for name in heavy.split() if name.encode() in imported] == []
