"""A trios match between the Owls (Ann, Bo, Cy) and the Foxes (Di, Ed, Flo), who sit in that order."""

from dataclasses import replace

from rulebook.presets import PRESETS
from rulebook.snapshot import Player, Pod, Round, TeamMember, Tournament
from tests.events import uid
from tests.tournaments.teams.room import TeamRoom
from tournaments.core.credentials import new_token
from tournaments.results.commands import reports

TEAMS = {"Owls": ("Ann", "Bo", "Cy"), "Foxes": ("Di", "Ed", "Flo")}


def team_match(preset="mtg-trios", stage=0, size=3, **settings):
    teams = tuple(
        Player(
            uid(name[0]),
            name,
            members=tuple(TeamMember(uid(m.lower()[0]), n, m) for n, m in enumerate(members[:size], 1)),
        )
        for name, members in TEAMS.items()
    )
    pod = Pod(uid("1"), 1, 2, tuple(team.uid for team in teams))
    config = replace(PRESETS[preset].config, **settings)
    return Tournament(uid("T"), config, teams, (Round(uid("R"), 1, stage, "Pairing1v1", (pod,)),))


class TriosRoom(TeamRoom):
    def say(self, name, score="", key=None, **options):
        """Report a member's own match. The score has the Owls first."""
        member, table = self.member(name), self.table(1, 1)
        games = table.seat_ruleset.parse_report(table.match, score) if score else ()
        return reports.submit_report(
            member.player,
            self.tournament,
            table.pod.uid,
            table.seating,
            games,
            key or new_token(),
            member=member,
            **options,
        )

    @property
    def seats(self):
        """Each seat's score with the Owls first, "?" for a dispute, or "" while it plays."""
        return ["?" if seat.disputed else seat.score_in_seat_order for seat in self.table(1, 1).seat_matches]

    @property
    def result(self):
        return self.table(1, 1).summary
