"""Tiny results for the tests of seasons and ratings, with one-letter people."""

from decimal import Decimal

from scoring.seasons import EventResults, Match, Placement, season_table, shown


def placed(person, place, points=0, outcomes="L", **more):
    return Placement(person, place, Decimal(points), outcomes, **more)


def night(key, *entries, **more):
    """`night("1", "A 9 WWW", "B 3", "C")`: person, points and outcomes in order of place, or placements."""
    placements = []
    for place, entry in enumerate(entries, 1):
        if isinstance(entry, str):
            person, *rest = entry.split()
            entry = placed(person, place, *rest)
        placements.append(entry)
    return EventResults(key, **{"date": "2026-01-01", "game": "g", **more}, placements=tuple(placements))


def played(key, *tables, game="g"):
    """`played("1", "AB A", "ABCD BC")`: who sat at each table, and who won or drew it."""
    matches = tuple(Match(*map(tuple, table.split())) for table in tables)
    return EventResults(key, "2026-01-01", game, (), matches)


def totals(rules, *events, **more):
    """Such as "A 9, B 3", in rank order."""
    return ", ".join(f"{row.person} {shown(row.total)}" for row in season_table(rules, events, **more))
