"""Sends each notice as ENiGMA½ private mail.

    notify_command = ["python3", "/path/to/enigma.py", "/home/bbs/enigma-bbs", "BOARD"]

BOARD is your BBS's name as `dicedoor players` shows it.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

enigma, board = Path(sys.argv[1]), sys.argv[2]
notice = json.load(sys.stdin)
# ENiGMA½ acts on | and % codes, and other hosts on @ and Ctrl-A.
text = re.sub(r"[@|%\x00-\x1f]", "_", notice["text"])
for user in notice["to"]:
    if (user["kind"], user["board"]) == ("bbs", board):
        mail = {"areaTag": "private_mail", "to": user["login"], "from": "Groan & Zilch"}
        with TemporaryDirectory() as directory:
            path = Path(directory, "mail.json")
            path.write_text(json.dumps({**mail, "subject": "Groan & Zilch", "body": text}))
            subprocess.run([enigma / "oputil.js", "mb", "post", path], cwd=enigma, check=True)
