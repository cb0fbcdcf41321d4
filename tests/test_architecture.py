"""The shape of the code, as docs/architecture.md gives it."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys

import door
from door import cli
from tests.support.hosts import door32
from tests.support.site import ROOT

# A part may import those in later rows, and never those beside or before it.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"sysop", "dropfile"},
    {"screens", "lines"},
    {"store", "term"},
    {"strategy"},
    {"rules", "limits", "log"},
    {"settings", "files"},
    {"errors", "text", "__init__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
SOURCES = sorted((ROOT / "door").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(path):
    return path.relative_to(ROOT / "door").parts[0].removesuffix(".py")


def test_imports_point_one_way():
    for path in SOURCES:
        for name in imports(path):
            package, _, rest = name.partition(".")
            other = rest.partition(".")[0]
            if package == "door" and other not in (part_of(path), "__version__"):
                assert DEPTH[other] > DEPTH[part_of(path)], f"{path} imports {name}"


def test_the_rules_are_pure_and_only_the_store_speaks_sql():
    for path in SOURCES:
        used = {name.partition(".")[0] for name in imports(path)}
        if part_of(path) == "rules" and path.name != "dice.py":
            assert not used & {"asyncio", "os", "random", "secrets", "time"}, path
        if part_of(path) != "store":
            assert not used & {"sqlite3", "aiosqlite"}, path
        assert "numpy" not in used, path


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
        assert callable(pkgutil.resolve_name(f"door.cli.{command.handler}"))
        assert re.search(rf"(dicedoor |`){name}\b", manual), name


async def test_a_door_imports_nothing_that_it_does_not_need(site):
    words = ["-X", "importtime", "-m", "door", "door", door32(site), "--data-dir", site.data_dir]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    shown, imported = await (await site.spawn([sys.executable, *words], **pipes)).communicate(b"q")
    assert b"Who's on" in shown
    heavy = "telnetlib3 rich argon2 openskill websockets asyncssh wcwidth door.strategy"
    assert [name for name in heavy.split() if name.encode() in imported] == []
