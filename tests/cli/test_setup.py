import json
import re
import shlex

import pytest

from tests.support.hosts import door32


def command_from(host, entry, dropfile):
    if host == "enigma":
        program, arguments = (
            json.loads(re.search(rf"{key}: (.*)", entry)[1]) for key in ("cmd", "args")
        )
        return [program, *(word.format(dropFilePath=dropfile) for word in arguments)]
    if host == "talisman":
        root = dropfile.parents[1]
        (root / "temp").mkdir()
        dropfile.parent.rename(root / "temp" / "3")
        return ["env", "-C", str(root), json.loads(re.search("data = (.*)", entry)[1]), "3"]
    line = re.search(r"(?:cmd =|Data|Filename) +(.*%.*)", entry)[1]
    line = line.replace("%P", f"{dropfile.parent}/")
    return shlex.split(re.sub("%[fE]", str(dropfile), line))


@pytest.mark.parametrize("host", ["synchronet", "mystic", "enigma", "wwiv", "talisman"])
@pytest.mark.parametrize("directory", ["d", "a name with spaces"])
async def test_the_printed_entry_launches_the_door(site, host, directory):
    site.data_dir = site.directory / directory
    entry = await site.output("setup", host)
    caller = await site.on_pty(command_from(host, entry, door32(site)))
    await caller.sees("Who's on")
    assert (site.data_dir / "dicedoor.db").exists()
