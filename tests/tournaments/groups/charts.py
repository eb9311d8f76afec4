from tournaments.groups.queries.charts import chart_of


def seats(room, phase=None):
    """Each group's names by seat: ["ABCD", "EFG"]."""
    chart = chart_of(room.tournament, phase)
    return ["".join(sitter.name for sitter in group.sitters) for group in chart.groups] if chart else []


def tables(room):
    """Who meets whom in the latest published round: {"AB", "CD"}."""
    event = room.event
    return {
        "".join(sorted(event.players_by_uid[uid].name for uid in p.players)) for p in event.rounds[-1].pods
    }


def latest_change(room):
    return room.tournament.changes.latest("pk").pk
