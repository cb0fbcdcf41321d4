"""Being told to stop."""

import asyncio
import signal
from collections.abc import Callable


def on_stop_signal(action: Callable[[], object], *, respect_nohup: bool = False) -> None:
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGINT, action)
    loop.add_signal_handler(signal.SIGTERM, action)
    if not (respect_nohup and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN):
        loop.add_signal_handler(signal.SIGHUP, action)
