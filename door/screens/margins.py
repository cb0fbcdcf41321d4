"""A score less its par, in words. Not "over" and "under", which a golfer reads the other way."""


def briefly(margin: int) -> str:
    return f"{abs(margin)} {'ahead' if margin > 0 else 'behind'}" if margin else "level"


def in_full(margin: int) -> str:
    link = " of" if margin > 0 else "" if margin else " with"
    return f"{briefly(margin)}{link} the coach"
