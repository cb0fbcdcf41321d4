"""The files that are installed with the code: the art, and the data.

`importlib.resources` would find them too, but importing it adds a twentieth to a door's start.
"""

from importlib.util import find_spec
from pathlib import Path


def _folder(package: str) -> Path:
    found = find_spec(package)
    assert found and found.origin
    return Path(found.origin).parent


ART = _folder("door.ansi")
DATA = _folder("door.data")
