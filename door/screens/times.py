"""Moments and spans of time, as a caller would say them."""

from datetime import datetime

from door.scores import calendar
from door.settings import Settings
from door.text import counted

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_HOUR, _DAY = 3600, 86_400


def when(moment: float, now: float, settings: Settings) -> str:
    """In the board's zone: a weekday if it is this week, and otherwise a date."""
    local = datetime.fromtimestamp(moment, zone := calendar.zone_of(settings))
    day = _WEEKDAYS[local.weekday()] if 0 <= moment - now < 6 * _DAY else f"{local:%Y-%m-%d}"
    return f"{day} {local:%H:%M} {calendar.zone_name(moment, zone)}"


def span(seconds: float) -> str:
    """Hours and minutes are rounded down, so that nobody thinks that they have longer."""
    if seconds > 4 * _DAY or (seconds and seconds % _DAY == 0):
        return counted(round(seconds / _DAY), "day")
    if seconds >= 2 * _HOUR or seconds == _HOUR:
        return counted(int(seconds // _HOUR), "hour")
    if seconds >= 60:
        return counted(int(seconds // 60), "minute")
    return counted(max(0, int(seconds)), "second")
