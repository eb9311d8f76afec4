from functools import cache
from zoneinfo import available_timezones


@cache
def zone_names() -> list[str]:
    """Return every time zone's name, with the old ones that some browsers report. Listing them is slow."""
    return sorted(available_timezones() - {"Factory", "localtime"})


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in zone_names()]
