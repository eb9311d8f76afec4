"""What cannot be taken back: anonymising a player, and erasing an event or a person."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint, EventEndpoint, StoreEndpoint
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right
from tournaments.jobs.kinds import Order
from tournaments.jobs.waiting import result_of
from tournaments.privacy import jobs
from tournaments.privacy.commands.erasing_people import check_confirmation
from tournaments.privacy.mentions import KEY_LENGTH


class AliasAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField(help_text="What they are called from now on.")


class ErasureBody(Body):
    name = serializers.CharField(help_text="The event's name, to confirm.")


class AnonymisingBody(Body):
    mentions = serializers.ListField(
        child=serializers.CharField(max_length=KEY_LENGTH),
        default=list,
        help_text="From the preview, the keys of the uncertain mentions that do mean this player.",
    )


class KnownEntryAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()
    is_present = serializers.BooleanField(help_text="False if it was removed, merged or rolled back.")


class HolderAnswer(Answer):
    event = serializers.IntegerField(help_text="This one, or a frozen or deleted copy.")
    places = serializers.DictField(child=serializers.IntegerField(), help_text="How many of each change.")


class MentionAnswer(Answer):
    key = serializers.CharField()
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()
    certain = serializers.BooleanField(help_text="If so, it changes unasked.")
    found_in = serializers.ListField(child=serializers.CharField())


class AnonymisingPreviewAnswer(Answer):
    alias = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField())
    other_entries = KnownEntryAnswer(many=True, help_text="Taken to be the same person.")
    holders = HolderAnswer(many=True)
    mentions = MentionAnswer(many=True, help_text="In free text.")
    similar_entries = KnownEntryAnswer(many=True, help_text="Left alone.")
    running_copies = serializers.ListField(
        child=serializers.IntegerField(), help_text="Other events of yours that hold this entry. Left alone."
    )


class Anonymise(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=AnonymisingPreviewAnswer)
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """Preview every place that anonymising would change"""
        preview = self.result_of(jobs.PREVIEW, uid=uid)
        return AnonymisingPreviewAnswer.of(
            preview, running_copies=[copy["id"] for copy in preview["running_copies"]]
        )

    @extend_schema(request=AnonymisingBody, responses=AliasAnswer)
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Remove a player's name, deck and notes for good. Their results stand."""
        return AliasAnswer.of(self.result_of(jobs.ANONYMISE, uid=uid, **self.body(AnonymisingBody)))


class FormerPlayers(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=paged(KnownEntryAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the removed and rolled-back entries, which can be anonymised too"""
        return self.paged(self.result_of(jobs.FORMER_ENTRIES), KnownEntryAnswer())


class Erase(Endpoint):
    @extend_schema(request=ErasureBody, responses=DONE)
    def post(self, request: Request, erased_id: int) -> Response:
        """Erase an event at once and for good, a deleted one too."""
        arguments = {"event_id": erased_id, "typed_name": self.body(ErasureBody)["name"]}
        result_of(jobs.ERASE, Order(self.account, None, arguments))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PersonErasureBody(AnonymisingBody):
    name = serializers.CharField(help_text="The person's name, to confirm.")


class SameNameAnswer(Answer):
    name = serializers.CharField()
    person_uid = serializers.CharField(allow_null=True, help_text="For another regular.")
    event = serializers.IntegerField(allow_null=True, help_text="For an entry that is nobody's yet.")
    player_uid = serializers.CharField(allow_null=True)


class PersonErasurePreviewAnswer(Answer):
    alias = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField())
    events = serializers.IntegerField(help_text="How many would change.")
    mentions = MentionAnswer(many=True, help_text="In free text.")
    namesakes = SameNameAnswer(many=True, help_text="Up to twenty. Left alone.")


class ErasePerson(StoreEndpoint):
    right = Right.OWN

    @extend_schema(responses=PersonErasurePreviewAnswer)
    def get(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Preview what erasing a person would change"""
        order = Order(self.account, None, {"uid": person_uid}, store=self.store)
        return PersonErasurePreviewAnswer.of(result_of(jobs.PREVIEW_ERASING, order))

    @extend_schema(request=PersonErasureBody, responses=AliasAnswer)
    def post(self, request: Request, store_id: int, person_uid: str) -> Response:
        """Erase a person from every event, season and rating of the store. Their results stand."""
        body = self.body(PersonErasureBody)
        check_confirmation(self.account, self.store, person_uid, body["name"])
        order = Order(self.account, None, {"uid": person_uid, "mentions": body["mentions"]}, store=self.store)
        return AliasAnswer.of({"uid": person_uid, "name": result_of(jobs.ERASE_PERSON, order)})
