"""Where the download starts."""

import os
import sys

from door.__main__ import main

if sys.argv[1:2] and sys.argv[1].startswith("-"):  # As when a server starts its worker.
    import multiprocessing

    multiprocessing.freeze_support()

# PyInstaller's variables would have the sysop's notify_command load the download's libraries.
for name in [name for name in os.environ if name.startswith("_PYI_") or name == "LD_LIBRARY_PATH"]:
    del os.environ[name]
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
    os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
