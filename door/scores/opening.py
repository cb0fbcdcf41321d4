"""Opening the store, which when it is new needs its first Jackpot and its first season."""

from functools import partial

from door.scores import jackpot, seasons
from door.store.store import Store
from door.store.transaction import Transaction


def set_up(tx: Transaction) -> None:
    jackpot.open_ledger(tx)
    seasons.current(tx)


open_store = partial(Store.open, set_up=set_up)
