"""Where the download starts."""

import os
import sys

from door.cli import main

# PyInstaller's variables would have the sysop's notify_command load the download's libraries.
for name in [name for name in os.environ if name.startswith("_PYI_") or name == "LD_LIBRARY_PATH"]:
    del os.environ[name]
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
    os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
