"""A store's regulars: the list, their details, merging and splitting."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import StoreEndpoint
from tournaments.api.bodies import Body, Search, uid
from tournaments.api.responses import Answer, Beside
from tournaments.api.schema import paged
from tournaments.core.access import Right, rights_in_store
from tournaments.core.limits import length_of
from tournaments.models import Person
from tournaments.regulars.commands import merging, people
from tournaments.regulars.queries.attendance import attendance_of
from tournaments.regulars.queries.directory import details_of, latest_first
from tournaments.regulars.queries.lookups import find_regular


class PersonNameAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()


class ListedPersonAnswer(PersonNameAnswer):
    events = serializers.IntegerField(help_text="Finished ones.")
    last_played = serializers.DateField(allow_null=True)


class PersonDetailsAnswer(PersonNameAnswer):
    private = serializers.BooleanField()
    email = serializers.CharField(required=False, help_text="This and the next two: not for judges.")
    phone = serializers.CharField(required=False)
    publisher_id = serializers.CharField(required=False)


class AttendedEventAnswer(Answer):
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    date = serializers.DateField()


class MergedPersonAnswer(PersonNameAnswer):
    merged_through = serializers.CharField(source="merged_through.uid", default=None, allow_null=True)
    events = AttendedEventAnswer(many=True, help_text="Their own.")


def _detail(name: str) -> serializers.CharField:
    return serializers.CharField(max_length=length_of(Person, name), required=False, allow_blank=True)


class PersonChangesBody(Body):
    name = serializers.CharField(max_length=length_of(Person, "name"), required=False)
    email = _detail("email")
    phone = _detail("phone")
    publisher_id = _detail("publisher_id")
    private = serializers.BooleanField(required=False, allow_null=True, help_text="Null leaves it as it is.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in attrs.items() if value is not None}


class NewPersonBody(PersonChangesBody):
    name = serializers.CharField(max_length=length_of(Person, "name"))


class DuplicatePersonBody(Body):
    duplicate = uid(help_text="The person who is to count as this one.")


class _PeopleEndpoint(StoreEndpoint):
    @property
    def sees_contacts(self) -> bool:
        return Right.RUN in rights_in_store(self.account, self.store)

    def details(self, person: Person, code: int = status.HTTP_200_OK) -> Response:
        details = details_of([person])[person.pk]
        shown = details if self.sees_contacts else {"private": details["private"]}
        return PersonDetailsAnswer.of({"uid": person.uid, "name": person.name, **shown}, code)


class People(_PeopleEndpoint):
    @extend_schema(parameters=[Search], responses=paged(ListedPersonAnswer))
    def get(self, request: Request, store_id: int) -> Response:
        """List the regulars, the latest first

        For an owner or a manager, `q` also finds contact details.
        """
        found = latest_first(self.store, self.query(Search)["q"], in_details=self.sees_contacts)
        return self.paged(found, ListedPersonAnswer())

    @extend_schema(request=NewPersonBody, responses={201: PersonDetailsAnswer})
    def post(self, request: Request, store_id: int) -> Response:
        """Add a regular"""
        person = people.add_person(self.account, self.store, **self.body(NewPersonBody))
        return self.details(person, status.HTTP_201_CREATED)


class OnePerson(_PeopleEndpoint):
    @extend_schema(responses=PersonDetailsAnswer)
    def get(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Read a regular's details

        The UID of someone who is merged gives the person whom they count as.
        """
        return self.details(find_regular(self.store, person_uid))

    @extend_schema(request=PersonChangesBody, responses=PersonDetailsAnswer)
    def patch(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Change a regular's name, contact details or privacy"""
        changes = self.body(PersonChangesBody)
        return self.details(people.edit_person(self.account, self.store, person_uid, **changes))


class Merged(_PeopleEndpoint):
    right = Right.RUN

    @extend_schema(responses=paged(MergedPersonAnswer))
    def get(self, request: Request, store_id: int, person_uid: str) -> Response:
        """List those who are merged into a regular"""
        merged = list(
            find_regular(self.store, person_uid).merged.select_related("merged_through").order_by("pk")
        )
        events = attendance_of(merged, with_merged=False)
        return self.paged([Beside(each, events=events[each.pk]) for each in merged], MergedPersonAnswer())

    @extend_schema(request=DuplicatePersonBody, responses=PersonDetailsAnswer)
    def post(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Merge another person into a regular

        It is refused if both have an entry in one event.
        """
        duplicate = self.body(DuplicatePersonBody)["duplicate"]
        return self.details(merging.merge_people(self.account, self.store, duplicate, person_uid))


class Split(_PeopleEndpoint):
    right = Right.RUN

    @extend_schema(request=None, responses=PersonDetailsAnswer)
    def post(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Take back the merge of this person into another"""
        return self.details(merging.split_person(self.account, self.store, person_uid))
