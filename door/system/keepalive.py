"""TCP keepalive, to notice a caller whose machine or network has silently gone."""

import socket
from contextlib import suppress

QUIET_SECONDS, PROBE_SECONDS, PROBES = 60, 15, 4
_TIMINGS = {
    "TCP_KEEPIDLE": QUIET_SECONDS,
    "TCP_KEEPALIVE": QUIET_SECONDS,  # The same, on macOS.
    "TCP_KEEPINTVL": PROBE_SECONDS,
    "TCP_KEEPCNT": PROBES,
    # No probe is sent while output is unacknowledged, and a busy board's banner always is.
    "TCP_USER_TIMEOUT": 1000 * (QUIET_SECONDS + PROBES * PROBE_SECONDS),
}
_KNOWN = {getattr(socket, name): value for name, value in _TIMINGS.items() if hasattr(socket, name)}


def turn_on(connection: socket.socket) -> None:
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option, value in _KNOWN.items():
        with suppress(OSError):  # An older system keeps its own timings.
            connection.setsockopt(socket.IPPROTO_TCP, option, value)
