"""Getting regulars into an event."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.security.throttling import Caller
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, StoreEndpoint, done
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer, EntryAnswer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right
from tournaments.core.credentials import as_regular_token, new_token, regular_code
from tournaments.core.limits import length_of
from tournaments.models import Person
from tournaments.playing.api.door import CodeBody, DoorEndpoint, WaitingPhoneAnswer, key_field
from tournaments.regulars.commands import codes, confirming, ticking
from tournaments.regulars.queries.arrivals import Regulars
from tournaments.regulars.queries.phones import credential_for, unconfirmed_phones


class HeldRegularKeyBody(bodies.Body):
    regular_key = key_field(default="", help_text="The one that you hold for this store, if any.")


class RegularCodeBody(CodeBody, HeldRegularKeyBody):
    name = serializers.CharField(
        default="", max_length=length_of(Person, "name"), help_text="Yours, after a 429 `name_needed`."
    )


class ForgetRegularBody(bodies.Body):
    regular_key = key_field()


class TickedBody(bodies.Body):
    people = bodies.uids(help_text="Each one's `person`, from the list.")


class RegularKeyAnswer(Answer):
    name = serializers.CharField()
    regular_key = serializers.CharField(help_text="For `join/`, in place of a name.")
    regular_code = serializers.CharField()


class RecognitionAnswer(RegularKeyAnswer):
    merged = EntryAnswer(allow_null=True, help_text="The newcomer's entry that now counts as yours.")
    duplicate = EntryAnswer(allow_null=True, help_text="One that cannot, since you have another there.")


class IssuedCodeAnswer(RegularKeyAnswer):
    path = serializers.CharField(help_text="The link, for a browser.")


class RegularToTickAnswer(Answer):
    person = serializers.CharField(source="uid")
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    came_last_time = serializers.BooleanField(help_text="Played in the event that this one repeats.")
    entry = EntryAnswer(allow_null=True, help_text="Theirs in this event.")
    namesake = EntryAnswer(allow_null=True, help_text="Without one: an entry with their name.")


class ArrivalsAnswer(Answer):
    added = EntryAnswer(many=True)
    checked_in = EntryAnswer(many=True, help_text="Those who had an entry, and were not checked in.")
    doubles = EntryAnswer(many=True, help_text="Those added whose name another entry has.")


class UnconfirmedPhoneAnswer(Answer):
    id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="What the phone shows.")
    player = serializers.CharField(source="player_uid")
    name = serializers.CharField()


def _key_of(person: Person, token: str) -> dict[str, str]:
    return {"name": person.name, "regular_key": token, "regular_code": regular_code(token)}


class Recognise(DoorEndpoint):
    @extend_schema(request=RegularCodeBody, responses={201: RecognitionAnswer})
    def post(self, request: Request) -> Response:
        """Get a key with your regular's code

        If the key that you hold is of someone who is new tonight, they are merged into you.
        """
        body = self.body(RegularCodeBody)
        found = codes.use_code(Caller.of(request), body["code"], body["name"], lambda _: body["regular_key"])
        entries = {"merged": found.merged, "duplicate": found.duplicate}
        return RecognitionAnswer.of(_key_of(found.person, found.token) | entries, status.HTTP_201_CREATED)


class Forget(DoorEndpoint):
    @extend_schema(request=ForgetRegularBody, responses=DONE)
    def post(self, request: Request) -> Response:
        """End a regular's key

        Their code goes on working.
        """
        codes.forget_phone(self.body(ForgetRegularBody)["regular_key"])
        return done()


class Remember(PlayerEndpoint):
    @extend_schema(request=HeldRegularKeyBody, responses={202: WaitingPhoneAnswer})
    def post(self, request: Request, slug: str) -> Response:
        """Ask staff for a regular's key

        It works once they have confirmed the number.
        """
        key, held = request.headers["Authorization"].split()[1], self.body(HeldRegularKeyBody)["regular_key"]
        token = held if credential_for(self.tournament, held) else as_regular_token(new_token())
        phone = confirming.ask_to_be_remembered(self.tournament, key, token)
        return WaitingPhoneAnswer.of(phone, status.HTTP_202_ACCEPTED, key=key, regular_key=token, slug=slug)


class Ticking(EventEndpoint):
    right = Right.RUN

    @extend_schema(parameters=[bodies.Search], responses=paged(RegularToTickAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the store's regulars, latest visitors first"""
        regulars = Regulars(self.tournament, self.query(bodies.Search)["q"])
        return self.paged(regulars, RegularToTickAnswer())  # type: ignore[arg-type]

    @extend_schema(request=TickedBody, responses=ArrivalsAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Add the regulars who came

        They count as checked in. Nobody gets a second entry.
        """
        people = self.body(TickedBody)["people"]
        return ArrivalsAnswer.of(ticking.add_regulars(self.account, self.tournament, people))


class UnconfirmedPhones(EventEndpoint):
    @extend_schema(responses=paged(UnconfirmedPhoneAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the phones that ask to be a regular's"""
        return self.paged(unconfirmed_phones(self.tournament), UnconfirmedPhoneAnswer())


class UnconfirmedPhone(EventEndpoint):
    @extend_schema(responses={200: EntryAnswer})
    def post(self, request: Request, event_id: int, phone_id: int) -> Response:
        """Confirm a phone

        It takes a manager or an owner of the store.
        """
        return EntryAnswer.of(confirming.confirm_phone(self.account, self.tournament, phone_id))

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, phone_id: int) -> Response:
        """Dismiss a phone's request"""
        confirming.dismiss_phone(self.account, self.tournament, phone_id)
        return done()


class Code(StoreEndpoint):
    @extend_schema(responses={201: IssuedCodeAnswer})
    def post(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Issue a regular a new code

        Their earlier codes and phones stop working.
        """
        person, token = codes.issue_code(self.account, self.store, person_uid)
        path = reverse("regular-link", args=[token])
        return IssuedCodeAnswer.of(_key_of(person, token), status.HTTP_201_CREATED, path=path)
