"""The files that are installed with the code: the art, and the data.

`importlib.resources` would find them too, but importing it adds a twentieth to a door's start.
"""

from importlib import import_module
from pathlib import Path


def art() -> Path:
    return Path(*import_module("door.ansi").__path__)


def data() -> Path:
    return Path(*import_module("door.data").__path__)
