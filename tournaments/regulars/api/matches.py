"""Confirming who is who: a store's namesakes, and one entry of an event."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventEndpoint, StoreEndpoint, done
from tournaments.api.bodies import Body, uid
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE
from tournaments.core.access import Right, require_in_store
from tournaments.core.limits import length_of
from tournaments.core.lookups import find_player
from tournaments.models import Player
from tournaments.regulars.api.people import AttendedEventAnswer, PersonNameAnswer
from tournaments.regulars.commands import entries
from tournaments.regulars.commands.matches import Confirmation, confirm_matches, tell_apart
from tournaments.regulars.queries import matches
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.seasons.tasks import queue_if_stale

_LARGEST_NUMBER = 2**31 - 1


class CandidateAnswer(Answer):
    person = PersonNameAnswer()
    events = AttendedEventAnswer(many=True)
    has_phone = serializers.BooleanField(help_text="It would see the history of all who are merged.")


class GroupMemberAnswer(CandidateAnswer):
    suggested = serializers.BooleanField(help_text="The page ticks these.")
    met_namesake = serializers.BooleanField(help_text="They share an event with another in the group.")
    told_apart = serializers.BooleanField()


class NamesakesAnswer(Answer):
    name = serializers.CharField()
    candidates = GroupMemberAnswer(many=True)


class NamesakeMatchesAnswer(Answer):
    groups = NamesakesAnswer(many=True)
    next_start = serializers.IntegerField(allow_null=True, help_text="The `start` of the next page.")
    counting = serializers.BooleanField(help_text="Some finished events' people are still missing.")


class EntryIdentityAnswer(Answer):
    person = PersonNameAnswer(allow_null=True, help_text="Null for a newcomer whom nothing remembers yet.")
    other_events = serializers.IntegerField()
    candidates = CandidateAnswer(many=True, help_text="Namesakes who may be the same person.")


class MatchesQuery(Body):
    season = serializers.IntegerField(min_value=1, max_value=_LARGEST_NUMBER, required=False)
    start = serializers.IntegerField(min_value=0, max_value=_LARGEST_NUMBER, default=0)


def _people(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=uid(), max_length=matches.MOST_IN_GROUP, **options)


class SamePersonBody(Body):
    same = _people(help_text="The first is the one who remains.")
    left_out = _people(default=list, help_text="With any, the merged person is not suggested again.")


class ConfirmedMatchesBody(Body):
    groups = serializers.ListField(child=SamePersonBody(), max_length=matches.GROUPS_PER_PAGE)


class DifferentPeopleBody(Body):
    people = _people()


class WhoEntryIsBody(Body):
    person = uid()


class SomeoneElseBody(Body):
    name = serializers.CharField(
        max_length=length_of(Player, "name"), default="", allow_blank=True, help_text="Blank keeps the name."
    )


class Matches(StoreEndpoint):
    right = Right.RUN

    @extend_schema(parameters=[MatchesQuery], responses=NamesakeMatchesAnswer)
    def get(self, request: Request, store_id: int) -> Response:
        """List the groups of people who share a name and may be one person"""
        query, store = self.query(MatchesQuery), self.store
        season = get_object_or_404(seasons_of(store), pk=query["season"]) if "season" in query else None
        counting = queue_if_stale(store) and matches.is_counting(store, season)
        return NamesakeMatchesAnswer.of(matches.matches_in(store, season, query["start"]), counting=counting)

    @extend_schema(request=ConfirmedMatchesBody, responses=PersonNameAnswer(many=True))
    def post(self, request: Request, store_id: int) -> Response:
        """Merge each of these groups into one person, all or none"""
        groups = [Confirmation(**group) for group in self.body(ConfirmedMatchesBody)["groups"]]
        return PersonNameAnswer.of(confirm_matches(self.account, self.store, groups))


class DifferentPeople(StoreEndpoint):
    right = Right.RUN

    @extend_schema(request=DifferentPeopleBody, responses=DONE)
    def post(self, request: Request, store_id: int) -> Response:
        """Note that these namesakes are different people"""
        tell_apart(self.account, self.store, self.body(DifferentPeopleBody)["people"])
        return done()


class EntryPerson(EventEndpoint):
    def _identity(self, uid: str) -> Response:
        return EntryIdentityAnswer.of(matches.identity_of(find_player(self.tournament, uid)))

    @extend_schema(responses=EntryIdentityAnswer)
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """Read which regular a player is. For the store's members."""
        require_in_store(self.account, self.tournament.store, Right.JUDGE)
        return self._identity(uid)

    @extend_schema(request=WhoEntryIsBody, responses=EntryIdentityAnswer)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Confirm that a player is this regular, which merges the two"""
        entries.confirm_entry(self.account, self.tournament, uid, self.body(WhoEntryIsBody)["person"])
        return self._identity(uid)

    @extend_schema(request=SomeoneElseBody, responses=DONE)
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Make a player a new person, after the wrong regular was ticked"""
        entries.make_someone_else(self.account, self.tournament, uid, **self.body(SomeoneElseBody))
        return done()
