"""How much any one caller or address may ask of the door."""

import logging
import time
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address, ip_network

from door.errors import Refusal
from door.reasons import Reason
from door.settings import Settings

log = logging.getLogger(__name__)


class Allowance:
    """So many of something at once, growing back evenly over a period."""

    def __init__(self, most: float, seconds: float) -> None:
        self._most = self._left = most
        self._per_second = most / seconds
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left

    @property
    def is_whole(self) -> bool:
        return self.left >= self._most

    def spend(self, amount: int = 1) -> bool:
        if amount > self.left:
            return False
        self._left -= amount
        return True

    def refund(self) -> None:
        self._left += 1


class Allowances(dict[Hashable, Allowance]):
    """An allowance for each key. Whole ones are forgotten, so the table stays small."""

    def __init__(self, most: float, seconds: float) -> None:
        self._terms = (most, seconds)
        self._sweep_at = 64

    def __missing__(self, key: Hashable) -> Allowance:
        if len(self) >= self._sweep_at:
            for whole in [known for known, allowance in self.items() if allowance.is_whole]:
                del self[whole]
            self._sweep_at = 64 + 2 * len(self)
        return self.setdefault(key, Allowance(*self._terms))


def subscriber_at(address: str) -> str:
    """Whom an address counts against. With IPv6, one household has a whole /64 to call from."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


_subnet = cache(ip_network)


def is_listed(address: str, subnets: Sequence[str]) -> bool:
    """A single address in the list is a subnet of one."""
    if not subnets:
        return False
    parsed = ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in _subnet(subnet) for subnet in subnets)


class Gate:
    """The limits that all of one server's listeners share."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connections = 0
        self._connections_from: Counter[str] = Counter()
        self._arrivals = Allowances(settings.connections_per_minute, 60)
        self._signups = Allowances(settings.signups_per_hour, 3600)
        self._guesses_by_address_at_handle = Allowances(5, 300)
        self._guesses_at_handle = Allowances(30, 300)
        self._guesses_by_address = Allowances(20, 300)
        self._lockouts_logged = Allowances(1, 60)

    def trusts(self, address: str) -> bool:
        trusted = (*self._settings.trusted_addresses, *self._settings.web_proxies)
        return not address or is_listed(address, trusted)

    @contextmanager
    def connection(self) -> Iterator[None]:
        if self._connections >= self._settings.max_connections:
            raise Refusal(Reason.BUSY)
        self._connections += 1
        try:
            yield
        finally:
            self._connections -= 1

    @contextmanager
    def connection_from(self, address: str) -> Iterator[None]:
        most, subscriber = self._settings.max_connections_per_address, subscriber_at(address)
        if not self.trusts(address):
            if self._connections_from[subscriber] >= most:
                raise Refusal(Reason.TOO_MANY_CONNECTIONS, most=most)
            if not self._arrivals[subscriber].spend():
                raise Refusal(Reason.CALLING_TOO_OFTEN)
        self._connections_from[subscriber] += 1
        try:
            yield
        finally:
            self._connections_from[subscriber] -= 1
            if not self._connections_from[subscriber]:
                del self._connections_from[subscriber]

    def signup(self, address: str) -> None:
        if not self.trusts(address) and not self._signups[subscriber_at(address)].spend():
            raise Refusal(Reason.TOO_MANY_SIGN_UPS)

    @contextmanager
    def guess(self, address: str, handle: str = "", *, is_familiar: bool = False) -> Iterator[None]:
        """A try at a password or secret: paid for first, and refunded unless the block raises.

        Where the handle has signed in before, only guesses at it from there count. So nobody
        elsewhere can lock its owner out.
        """
        subscriber = subscriber_at(address)
        allowances = [self._guesses_by_address_at_handle[subscriber, handle]] if handle else []
        if not (is_familiar or self.trusts(address)):
            allowances.append(self._guesses_by_address[subscriber])
            if handle:
                allowances.append(self._guesses_at_handle[handle])
        if any(allowance.left < 1 for allowance in allowances):
            if self._lockouts_logged[handle].spend():
                log.warning("Too many wrong passwords for %r: refusing %s", handle, address)
            raise Refusal(Reason.TOO_MANY_GUESSES)
        for allowance in allowances:
            allowance.spend()
        yield
        for allowance in allowances:
            allowance.refund()
