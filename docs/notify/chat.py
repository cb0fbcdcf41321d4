"""Posts each notice to a chat webhook, in Discord's form.

    notify_command = ["python3", "/path/to/chat.py", "webhook.txt"]

The file holds the webhook's address, which is a secret, and so is kept off the command line.
"""

import json
import re
import sys
from pathlib import Path
from urllib.request import Request, urlopen

notice = json.load(sys.stdin)
message = {
    "content": re.sub(r"([^\w\s.,]|_)", r"\\\1", notice["text"]),  # A name is not Markdown,
    "allowed_mentions": {"parse": []},  # and cannot call @everyone.
}
headers = {"Content-Type": "application/json", "User-Agent": "dicedoor"}
address = Path(sys.argv[1]).read_text().strip()
urlopen(Request(address, json.dumps(message).encode(), headers), timeout=8).close()
