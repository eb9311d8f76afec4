"""Tiny events for tests, with one-letter players whose UIDs ascend with the alphabet."""

from dataclasses import replace

from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import GroupSeat, Player, Pod, Round, Tournament

# For slow tests. These differ from `pokemon` and `one-piece` only in their figures and tiebreakers.
_ALIKE = {"swu", "lorcana", "riftbound", "flesh-and-blood", "yugioh", "custom"}
DISTINCT_PRESETS = [name for name in PRESETS if name not in _ALIKE]


def uid(name):
    return f"{ord(name):08x}-0000-4000-8000-000000000000"


def uids(names):
    return tuple(map(uid, names))


def letters(player_uids):
    return "".join(chr(int(player_uid[:8], 16)) for player_uid in player_uids)


def event(preset, names, **config):
    """`event("mtg", "ABCD", n_rounds=3)`: no rounds yet."""
    return Tournament(
        uid="eeeeeeee-0000-4000-8000-000000000000",
        config=replace(PRESETS[preset].config, **config),
        players=tuple(Player(uid(name), name) for name in names),
    )


def play(tournament, *tables, byes="", losses="", stage=0):
    """Add a round. A table is its seats and a result in shorthand: "ABCD 2", "AB 2-1", or "AB" if pending."""
    ruleset = ruleset_for(tournament.config)
    number = len(tournament.rounds) + 1
    pods = []
    for table, text in enumerate(tables, 1):
        names, _, shorthand = text.partition(" ")
        match = ruleset.match(tournament.config, number, stage, uids(names))
        games = ruleset.parse_report(match, shorthand) if shorthand else ()
        pod_uid = f"cccccccc-0000-4000-8000-{number:06}{table:06}"
        pods.append(
            Pod(pod_uid, table, len(names), match.players, games, ruleset.result(match.players, games))
        )
    round_ = Round(
        uid=f"bbbbbbbb-0000-4000-8000-{number:012}",
        number=number,
        stage=stage,
        logic=ruleset.playoff_logic if stage else ruleset.swiss_logic(tournament.config, number),
        pods=tuple(pods),
        byes=uids(byes),
        game_losses=uids(losses),
    )
    return replace(tournament, rounds=(*tournament.rounds, round_))


def with_players(tournament, names, **changes):
    """`with_players(event, "AB", status=Status.DROPPED)`."""
    players = tuple(replace(p, **changes) if p.uid in uids(names) else p for p in tournament.players)
    return replace(tournament, players=players)


def with_groups(tournament, *groups, phase=1):
    """`with_groups(event, "ABCD", "EFG")`: each group's players by seat."""
    seats = {
        uid(name): (GroupSeat(phase, number, seat),)
        for number, names in enumerate(groups, 1)
        for seat, name in enumerate(names, 1)
    }
    players = (replace(p, group_seats=p.group_seats + seats.get(p.uid, ())) for p in tournament.players)
    return replace(tournament, players=tuple(players))
