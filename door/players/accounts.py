"""Handles and passwords, the same for every way in."""

import asyncio
import logging
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar

import argon2

from door.errors import Refusal
from door.limits import Gate
from door.players import addresses, handles, players, sessions, ssh_keys
from door.players.players import Identity, Kind, Player
from door.reasons import Reason
from door.store.store import Store
from door.store.transaction import Transaction

SHORTEST_PASSWORD = 4
LONGEST_PASSWORD = 128
GUESSES_A_CALL = 3
MOST_WAITING_FOR_A_HASH = 200

T = TypeVar("T")

log = logging.getLogger(__name__)
_hasher = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


class WrongPassword(Refusal):
    pass


def checked_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(Reason.PASSWORD_LENGTH, least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
    return password


def hash_password(password: str) -> str:
    return _hasher.hash(_normalised("NFKC", checked_password(password)))


def _normalised(form: Literal["NFC", "NFKC"], password: str) -> str:
    """Drop what a terminal's keyboard would, so that a password is the same by every way in."""
    return unicodedata.normalize(form, "".join(filter(str.isprintable, password)))


def _matches(password_hash: str, password: str) -> bool:
    try:
        return _hasher.verify(password_hash, password)
    except argon2.exceptions.VerificationError:
        return False


def _matches_as_typed(hashes: list[str], password: str) -> bool:
    """Release 1.1 hashed the NFC form, which some SSH clients cannot send."""
    spellings = {_normalised("NFKC", password), _normalised("NFC", password)}
    return any(_matches(one, spelling) for one in hashes for spelling in spellings)


def _open_account(tx: Transaction, handle: str, password_hash: str) -> Player:
    handles.require_honest(tx, handle)
    return players.enrol(tx, Identity(Kind.ACCOUNT, handle), password_hash)


def _credentials(tx: Transaction, player_id: int, address: str) -> tuple[list[str], bool]:
    """The player's password hashes, and whether they have signed in from this address before."""
    addresses.require_not_banned(tx, address)
    return players.password_hashes(tx, player_id), addresses.is_familiar(tx, player_id, address)


class Accounts:
    def __init__(self, store: Store, gate: Gate) -> None:
        self._store = store
        self._gate = gate
        # One thread, so that a flood of logins leaves the other cores to the games.
        self._hashing = ThreadPoolExecutor(1)
        self._waiting = 0

    async def find(self, handle: str) -> Player | None:
        return await self._store.read(players.find, Identity(Kind.ACCOUNT, handle))

    async def require_welcome(self, address: str) -> None:
        await self._store.read(addresses.require_not_banned, address)

    async def require_available(self, handle: str) -> None:
        """Refuse a handle that a new account may not have."""
        if not self._store.settings.signup:
            raise Refusal(Reason.NO_SIGN_UP)
        await asyncio.to_thread(handles.skeleton, handle)  # Loads its tables with no lock held.
        await self._store.write(handles.require_honest, handle)

    async def sign_up(self, handle: str, password: str, address: str) -> Player:
        await self.require_welcome(address)
        self._require_room()
        self._gate.signup(address)
        password_hash = await self._off_loop(lambda: hash_password(password))
        return await self._store.write(_open_account, handles.checked(handle), password_hash)

    async def verify(self, player: Player, password: str, address: str) -> None:
        hashes, is_familiar = await self._store.read(_credentials, player.id, address)
        self._require_room()
        with self._gate.guess(address, player.name, is_familiar=is_familiar):
            if not await self._off_loop(lambda: _matches_as_typed(hashes, password)):
                log.info("Wrong password for %r from %s", player.name, address)
                raise WrongPassword(Reason.WRONG_PASSWORD)

    async def has_key(self, player: Player, key: bytes) -> bool:
        known = await self._store.read(ssh_keys.of_player, player.id)
        return any(key == one.key for one in known)

    async def change_password(self, player: Player, password: str, session_id: int | None) -> None:
        """Every browser but the one with that session is signed out."""
        self._require_room()
        password_hash = await self._off_loop(lambda: hash_password(password))
        await self._store.write(sessions.change_password, session_id, player.id, password_hash)

    def _require_room(self) -> None:
        """Ask this first, so that other people's flood costs a caller no guess or sign-up."""
        if self._waiting >= MOST_WAITING_FOR_A_HASH:
            raise Refusal(Reason.LOGINS_ARE_BUSY)

    async def _off_loop(self, work: Callable[[], T]) -> T:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._hashing, work)
        finally:
            self._waiting -= 1
