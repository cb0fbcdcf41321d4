"""The errors that people read. Each message is one line naming the cause and the remedy."""


class DoorError(Exception):
    """Something for the sysop to put right. The command stops with this message."""


class Refusal(DoorError):
    """A request that was turned down and changed nothing. A caller is told why and plays on."""


class Barred(Refusal):
    """The sysop has banned this caller or their address, so trying again is no use."""
