"""HTTP responses, and the files that make up the page."""

from functools import cache
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePath

from websockets import Headers, Response

HTML, JSON, TEXT = "text/html", "application/json", "text/plain"
FILES = {
    "/": "static/index.html",
    "/door.js": "static/door.js",
    "/door.css": "static/door.css",
    "/scores.js": "static/scores.js",
    "/icon.svg": "static/icon.svg",
    "/xterm.js": "vendor/xterm.js",
    "/xterm.css": "vendor/xterm.css",
    "/addon-canvas.js": "vendor/addon-canvas.js",
}
_TYPES = {".html": HTML, ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# xterm.js styles its own elements, so inline styles have to be allowed. Inline scripts do not.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def response(status: HTTPStatus, body: bytes, content_type: str = TEXT) -> Response:
    headers = Headers(
        {
            "Content-Type": f"{content_type}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": POLICY,
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
            "Connection": "close",
        }
    )
    return Response(status.value, status.phrase, headers, body)


def refusal(reason: str, status: HTTPStatus = HTTPStatus.SERVICE_UNAVAILABLE) -> bytes:
    return response(status, f"{reason}\n".encode()).serialize()


@cache
def file(path: str) -> bytes:
    body = files("door.lines.web").joinpath(FILES[path]).read_bytes()
    return response(HTTPStatus.OK, body, _TYPES[PurePath(FILES[path]).suffix]).serialize()
