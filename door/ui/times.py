"""Moments and spans of time, as a caller would say them."""

from datetime import datetime

from door.scores import seasons
from door.settings import Settings
from door.text import counted

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_UNITS = ((86_400, "day"), (3600, "hour"), (60, "minute"))
_SIX_DAYS = 6 * 86_400


def when(moment: float, now: float, settings: Settings) -> str:
    """In the board's zone: a weekday if it is this week, and otherwise a date."""
    local = datetime.fromtimestamp(moment, seasons.zone_of(settings))
    day = _WEEKDAYS[local.weekday()] if 0 <= moment - now < _SIX_DAYS else f"{local:%Y-%m-%d}"
    return f"{day} {local:%H:%M}"


def span(seconds: float) -> str:
    """Rounded down, so that nobody thinks that they have longer."""
    size, unit = next(
        (unit for unit in _UNITS if seconds >= 2 * unit[0] or seconds == unit[0]), _UNITS[-1]
    )
    return counted(max(0, int(seconds // size)), unit)
