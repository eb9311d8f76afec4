"""One order for several groups: all the winners, then all the runners-up, and so on."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rulebook.snapshot import Status, Tournament
from scoring.standings import Column, GroupPlace, Row, columns_across_groups


def with_group_places(
    rows: Sequence[Row], groups: Sequence[Sequence[str]], gone: Collection[str]
) -> list[Row]:
    """The rows, which come best first, each with its place in its group."""
    group_of = {uid: number for number, group in enumerate(groups, 1) for uid in group}
    matches: Counter[int] = Counter()
    for row in rows:
        number = group_of.get(row.uid, 0)
        matches[number] = max(matches[number], row.wins + row.losses + row.draws + row.byes)
    ahead, ahead_still_in = Counter[int](), Counter[int]()
    placed = []
    for row in rows:
        if number := group_of.get(row.uid, 0):
            place = GroupPlace(number, ahead[number] + 1, ahead_still_in[number] + 1, matches[number])
            ahead[number] += 1
            ahead_still_in[number] += row.uid not in gone
        placed.append(replace(row, group=place) if number else row)
    return placed


def gone_after(tournament: Tournament, played: int) -> Collection[str]:
    """Who takes no place in what follows round `played`. Once that is paired, a drop changes nothing."""
    if later := tournament.rounds[played : played + 1]:
        return frozenset(later[0].dropped)
    return {player.uid for player in tournament.players if player.status is Status.DROPPED}


def across_groups(
    rows: Sequence[Row], columns: Sequence[Column], decisions: Sequence[Mapping[str, int]]
) -> list[Row]:
    """The overall order of rows that have their places. Those in no group come last."""
    grouped = [row for row in rows if row.group]
    numbers = {row.uid: row.group.number for row in rows if row.group}
    keys: list[Sequence[int | str]] = [
        column.sort_keys([row.value(column) for row in grouped]) for column in columns_across_groups(columns)
    ]
    for places in decisions:
        if len({numbers.get(uid) for uid in places}) > 1:  # One within a group has done its work there.
            keys.append([places.get(row.uid, len(places)) for row in grouped])
    keys.append([row.uid.lower() for row in grouped])
    order = sorted(range(len(grouped)), key=lambda index: [key[index] for key in keys])
    # One who has left shares a tier with the next in their group, and must stay ahead of them.
    waiting = defaultdict(list)
    for row in reversed(grouped):
        waiting[numbers[row.uid]].append(row)
    ordered = [waiting[numbers[grouped[index].uid]].pop() for index in order]
    return [*ordered, *(row for row in rows if not row.group)]
