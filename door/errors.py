"""The errors that people read. Each message is one line naming the cause and the remedy."""


class DoorError(Exception):
    """Something for the sysop to put right. The command stops with this message."""


class Refusal(DoorError):
    """A request that was turned down and changed nothing. A caller is told why and plays on."""

    def __init__(self, reason: str, /, **slots: object) -> None:
        super().__init__(reason.format(**slots) if slots else str(reason))
        self.reason, self.slots = reason, slots


class Barred(Refusal):
    """The sysop has banned this caller or their address, so trying again is no use."""
