"""A score less its par, in words. Not "over" and "under", which a golfer reads the other way."""


def briefly(margin: int) -> str:
    return f"{abs(margin)} {'ahead' if margin > 0 else 'behind'}" if margin else "level"


def in_full(margin: int) -> str:
    if margin > 0:
        return f"{briefly(margin)} of the coach"
    return f"{briefly(margin)} the coach" if margin else "level with the coach"
