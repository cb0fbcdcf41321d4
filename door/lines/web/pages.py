"""The files that make up the page."""

from functools import cache
from html import escape
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePath

from door.lines.web.messages import HTML, TEXT, Reply

_SCRIPTS = ("screen", "keypad", "answer", "keys", "call", "door")
# Each is its sources joined, as every request counts against a caller's address.
FILES = {
    "/": ["static/index.html"],
    "/door.js": [f"static/{name}.js" for name in _SCRIPTS],
    "/door.css": ["static/theme.css", "static/door.css"],
    "/scores.js": ["static/scores.js"],
    "/scores.css": ["static/theme.css", "static/scores.css"],
    "/icon.svg": ["static/icon.svg"],
    "/icon-192.png": ["static/icon-192.png"],
    "/icon-512.png": ["static/icon-512.png"],
    "/favicon.ico": ["static/icon-192.png"],
    "/apple-touch-icon.png": ["static/icon-192.png"],
    "/manifest.webmanifest": ["static/manifest.webmanifest"],
    "/robots.txt": ["static/robots.txt"],
    "/xterm.js": ["vendor/xterm.js"],
    "/xterm.css": ["vendor/xterm.css"],
    "/addon-canvas.js": ["vendor/addon-canvas.js"],
}
_TYPES = {
    ".html": HTML,
    ".txt": TEXT,
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


@cache
def file(path: str) -> Reply:
    folder, names = files("door.lines.web"), FILES[path]
    body = b"".join(folder.joinpath(name).read_bytes() for name in names)
    return Reply(HTTPStatus.OK, body, _TYPES[PurePath(names[0]).suffix], is_fixed=True)


def with_preview(page: Reply, address: str) -> Reply:
    """A link's preview needs its picture's whole address, which only a request can tell."""
    picture = f'<meta property="og:image" content="{escape(address)}/icon-512.png">\n</head>'
    return page._replace(body=page.body.replace(b"</head>", picture.encode(), 1), is_fixed=False)
