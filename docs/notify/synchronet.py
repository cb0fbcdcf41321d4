"""Leaves each notice as a Synchronet telegram, which its user sees at their next logon.

    notify_command = ["python3", "/path/to/synchronet.py", "/sbbs/data", "BOARD"]

BOARD is your BBS's name as `dicedoor players` shows it.
"""

import fcntl
import json
import re
import sys
from pathlib import Path

data, board = Path(sys.argv[1]), sys.argv[2]
notice = json.load(sys.stdin)
# Synchronet acts on @ and Ctrl-A codes in a telegram, and other hosts on | and %.
text = re.sub(r"[@|%\x00-\x1f]", "_", notice["text"])
for user in notice["to"]:
    if (user["kind"], user["board"]) == ("bbs", board) and user["user_number"].isdecimal():
        with (data / "msgs" / f"{int(user['user_number']):04}.msg").open("ab") as telegrams:
            fcntl.lockf(telegrams, fcntl.LOCK_EX)
            telegrams.write(f"Groan & Zilch: {text}\r\n".encode("cp437", "replace"))
