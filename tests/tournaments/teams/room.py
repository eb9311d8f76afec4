"""A stored event that is played in teams."""

from django.test import Client

from rulebook.presets import PRESETS
from tests.tournaments.room import Room
from tournaments.events.commands.events import create_event
from tournaments.history.commands.undo import undo
from tournaments.registration.commands.joining import issue_link
from tournaments.teams.commands.entering import add_team
from tournaments.teams.queries.forming import code_of
from tournaments.teams.queries.lineups import members_in


class TeamRoom(Room):
    @classmethod
    def empty(cls, owner, preset):
        return cls(owner, create_event(owner, "Team night", PRESETS[preset].config))

    @property
    def teams(self):
        """Each team's members in order of seat, by its name."""
        return {team.name: [m.name for m in team.members.all()] for team in self.tournament.players.all()}

    def add(self, name, *members):
        return self.do(add_team, name, members)

    def member(self, name):
        return members_in(self.tournament).get(name=name)

    def key(self, name):
        return self.do(issue_link, self.member(name).uid)

    def join(self, name, path="", phone=None, **fields):
        """A phone that has opened the join page and sent its form, with the response."""
        phone, path = phone or Client(), path or f"/j/{self.tournament.join_code}/"
        phone.get(path)
        phone.response = phone.post(path, {"name": name, **fields} if name else fields, follow=True)
        return phone

    def code(self, team):
        return code_of(self.player(team))

    def undo_last(self):
        return self.do(undo, self.tournament.changes.latest("pk").pk)

    def phone(self, name):
        client = Client()
        client.get(self.public_url("personal-link", self.key(name)))
        return client

    def whose(self, phone):
        """The team and the member that a phone acts for, or None."""
        visit = phone.get(self.public_url("me")).context["visit"]
        return visit.player and (visit.player.name, visit.member and visit.member.name)
