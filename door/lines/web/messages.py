"""HTTP requests and replies. A connection carries one of each."""

import asyncio
import gzip
from email.utils import formatdate
from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import h11

HTML, JSON, TEXT = "text/html", "application/json", "text/plain"
LARGEST_BODY_BYTES = 1024
WORTH_COMPRESSING_BYTES = 4096
# xterm.js styles its own elements, so inline styles have to be allowed. Inline scripts do not.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


class WebRequest(NamedTuple):
    method: str
    path: str
    query_string: str
    headers: list[tuple[str, str]]
    body: str
    head: bytes  # As it came, for the WebSocket library.

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.query_string))

    def header(self, name: str) -> str:
        return ",".join(value for key, value in self.headers if key == name)

    def cookie(self, name: str) -> str:
        """Not by http.cookies, which drops them all if another site on this host set an odd one."""
        pairs = (
            pair.strip().partition("=")
            for key, value in self.headers
            if key == "cookie"
            for pair in value.split(";")
        )
        return next((value for key, _, value in pairs if key == name), "")


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    content_type: str = TEXT
    headers: tuple[tuple[str, str], ...] = ()
    is_fixed: bool = False  # The same at every request, and so worth compressing once.


async def read_request(reader: asyncio.StreamReader) -> WebRequest:
    """Raises ValueError for whatever is not one."""
    parser, body = h11.Connection(h11.SERVER), b""
    try:
        parser.receive_data(head := await reader.readuntil(b"\r\n\r\n"))
        request = parser.next_event()
        while not isinstance(event := parser.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                parser.receive_data(await reader.read(LARGEST_BODY_BYTES))
            elif isinstance(event, h11.Data) and len(body + event.data) <= LARGEST_BODY_BYTES:
                body += event.data
            else:
                raise ValueError("The body is too long.")
    except (h11.ProtocolError, asyncio.LimitOverrunError, asyncio.IncompleteReadError) as error:
        raise ValueError(error) from error
    assert isinstance(request, h11.Request)
    target = request.target.decode("latin-1")
    # Without a host in front, a path that begins with two slashes would be taken for one.
    address = urlsplit(f"//host{target}" if target.startswith("/") else target)
    headers = [(name.decode(), value.decode("latin-1")) for name, value in request.headers]
    method, path = request.method.decode(), address.path or "/"
    return WebRequest(method, path, address.query, headers, body.decode("latin-1"), head)


def saying(status: HTTPStatus, words: str, *headers: tuple[str, str]) -> Reply:
    return Reply(status, f"{words}\n".encode(), headers=headers)


def refusal(reason: str) -> bytes:
    return serialize(saying(HTTPStatus.SERVICE_UNAVAILABLE, reason, ("Retry-After", "30")))


def serialize(reply: Reply, request: WebRequest | None = None) -> bytes:
    status, body, kind = reply.status, reply.body, reply.content_type
    headers = {
        "Date": formatdate(usegmt=True),
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
        "Connection": "close",
        **dict(reply.headers),
    }
    if request and status is HTTPStatus.OK:
        tag = _fixed_tag(body) if reply.is_fixed else _tag(body)
        headers |= {"ETag": f"W/{tag}", "Vary": "Accept-Encoding"}
        if tag in request.header("if-none-match"):
            status, body = HTTPStatus.NOT_MODIFIED, b""
        elif reply.is_fixed and len(body) > WORTH_COMPRESSING_BYTES and _takes_gzip(request):
            body, headers["Content-Encoding"] = _compressed(body), "gzip"
    if status not in (HTTPStatus.NOT_MODIFIED, HTTPStatus.NO_CONTENT):
        headers["Content-Type"] = kind if kind == "image/png" else f"{kind}; charset=utf-8"
        headers["Content-Length"] = str(len(body))
    response = h11.Response(status_code=status, reason=status.phrase, headers=[*headers.items()])
    head = h11.Connection(h11.SERVER).send(response)
    return head if request and request.method == "HEAD" else head + body


def _takes_gzip(request: WebRequest) -> bool:
    """A weight of q=0, or q=0.000, declines it."""
    offers = request.header("accept-encoding").replace(" ", "").split(",")
    return any(
        name == "gzip" and weight.strip("0.") != "q="
        for name, _, weight in (offer.partition(";") for offer in offers)
    )


def _tag(body: bytes) -> str:
    return f'"{sha256(body).hexdigest()[:20]}"'


_fixed_tag = lru_cache(maxsize=32)(_tag)
_compressed = lru_cache(maxsize=32)(gzip.compress)
