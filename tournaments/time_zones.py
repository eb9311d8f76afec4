from functools import cache
from zoneinfo import available_timezones


@cache
def zone_names() -> list[str]:
    """Old names too, since some browsers still report them. Listing them walks the disk."""
    return sorted(available_timezones() - {"Factory", "localtime"})
