"""The shape of the code, as docs/architecture.md gives it."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
import typing
from collections import Counter

import door
from door import cli
from door.games import GAMES
from door.view import nodes as view_nodes
from door.view.cells import drawing
from tests.support.hosts import door32
from tests.support.site import ROOT

# A part may import those in later rows, and never those beside or before it.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"sysop", "dropfile", "lines"},
    {"screens"},
    {"call"},
    {"view", "matches"},
    {"scores"},
    {"players"},
    {"store", "term", "games"},
    {"background", "plugin", "limits", "log"},
    {"settings", "rules"},
    {"files"},
    {"atomic_write"},
    {"system"},
    {"errors"},
    {"progress", "reasons", "routes", "shipped", "text", "__init__"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
SOURCES = {
    ".".join(path.relative_to(ROOT / "door").with_suffix("").parts): ast.parse(path.read_text())
    for path in sorted((ROOT / "door").rglob("*.py"))
}
SQL = re.compile(r"\b(SELECT .*FROM|INSERT .*INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA \w)")
SPEAKS_SQL = ("store.", "players.", "scores.", "matches.", "sysop.")
BELOW_THE_SCREENS = ("rules.", "store.", "players.", "scores.", "matches.", "limits")


def nodes(tree, *kinds):
    """What is there only for the type checker too."""
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def imports(tree):
    for node in nodes(tree, ast.Import, ast.ImportFrom):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        yield from (prefix + alias.name for alias in node.names)


def strings(tree):
    return [node.value for node in nodes(tree, ast.Constant) if isinstance(node.value, str)]


def part_of(module):
    return max((part for part in DEPTH if f"{module}.".startswith(f"{part}.")), key=len)


def is_a_screen(module):
    return module.startswith("screens.") or module == "sysop.menu"


def test_imports_point_one_way():
    for module, tree in SOURCES.items():
        for name in imports(tree):
            package, _, other = name.partition(".")
            if package == "door" and other != "__version__" and part_of(other) != part_of(module):
                assert DEPTH[part_of(other)] > DEPTH[part_of(module)], f"{module} imports {name}"


def test_rules_are_pure_however_indirectly():
    names = [
        f"door.{name.removesuffix('.__init__')}" for name in SOURCES if name.startswith("rules.")
    ]
    script = (
        f"import sys; before = set(sys.modules); import {', '.join(names)};"
        " print(*set(sys.modules) - before)"
    )
    loaded = set(
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    )
    assert {name for name in loaded if name.startswith("door.")} - set(names) == {"door.shipped"}
    assert not loaded & {"asyncio", "logging", "numpy", "socket", "sqlite3", "threading"}
    for module, tree in SOURCES.items():
        used = {name.partition(".")[0] for name in imports(tree)}
        assert "numpy" not in used, module
        if module.startswith("rules.") and module != "rules.dice":
            assert not used & {"os", "random", "secrets", "time"}, module


def test_the_layers_below_the_screens_give_reasons_as_data():
    for module, tree in SOURCES.items():
        for call in nodes(tree, ast.Call) if module.startswith(BELOW_THE_SCREENS) else ():
            if ast.unparse(call.func) in ("Refusal", "Barred", "Illegal"):
                assert not isinstance(call.args[0], ast.Constant | ast.JoinedStr), module


def test_no_screen_knows_a_renderer():
    for module, tree in SOURCES.items():
        renderers = r"door\.(view\.(cells|html|lines|paging|terminal|art)|term\.(cells|ansi))\b"
        assert not (is_a_screen(module) and any(re.match(renderers, one) for one in imports(tree)))


def test_every_renderer_has_every_node():
    kinds = typing.get_args(view_nodes.Node)
    macros = (ROOT / "door/view/html/templates/nodes.html").read_text()
    assert [kind for kind in kinds if f"macro {kind.__name__}(" not in macros] == []
    assert set(kinds) - set(drawing._DRAWN) == {view_nodes.Chapters}  # Which paging takes apart.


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


def test_a_game_is_named_only_in_its_own_rules_and_screens():
    """But for the list of games, the command whose flags name them, and the migrations' names."""
    for module in SOURCES.keys() - {"games", "cli.odds", "store.schema"}:
        source = (ROOT / "door" / f"{module.replace('.', '/')}.py").read_text().lower()
        named = set(re.findall("|".join(GAMES), source.replace("groan & zilch", "")))
        assert named <= set(re.split("[._]", module)[1:2]), module


def test_a_name_means_one_type():
    """A node may share its name with the thing that it shows."""
    trees = [tree for module, tree in SOURCES.items() if module != "view.nodes"]
    classes = Counter(node.name for tree in trees for node in nodes(tree, ast.ClassDef))
    assert [name for name, times in classes.items() if times > 1] == []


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
    heavy = "telnetlib3 rich argon2 openskill confusable aiohttp jinja2 asyncssh wcwidth"
    heavy += " shutil tempfile importlib.resources .zilch.state .groan screens.table"
    assert [name for name in heavy.split() if name.encode() in imported] == []


def test_every_link_in_the_manual_leads_somewhere():
    def headings(page):
        found = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^a-z0-9 _-]", "", one.lower()).replace(" ", "-") for one in found}

    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, heading in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists() and (not heading or heading in headings(target)), (
                page.name,
                path,
                heading,
            )
