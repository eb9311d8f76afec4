"""How the API shows a team's members."""

from typing import Any

from rest_framework import serializers

from tournaments.api.responses import Answer, Beside
from tournaments.core.visibility import Viewer
from tournaments.models import Player


class TeamMemberAnswer(Answer):
    uid = serializers.CharField()
    seat = serializers.IntegerField(help_text="From 1.")
    name = serializers.CharField()
    archetype = serializers.CharField(help_text="Empty while it is hidden.")
    decklist = serializers.CharField(allow_null=True, help_text="Null while it is hidden.")


def members_field(**options: Any) -> TeamMemberAnswer:
    return TeamMemberAnswer(many=True, help_text="Where the player is a team.", **options)


def members_as_seen(viewer: Viewer, team: Player) -> list[Beside]:
    members = team.members.all() if viewer.tournament.has_teams else ()
    return [
        Beside(member, archetype=viewer.archetype_of(member), decklist=viewer.decklist_of(member))
        for member in members
    ]
