"""What cannot be taken back: anonymising a player and erasing an event."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.access import Right
from tournaments.api.answers import Answer
from tournaments.api.base import Endpoint, EventEndpoint
from tournaments.api.bodies import Body
from tournaments.api.schema import DONE, paged
from tournaments.commands.anonymising import anonymise_player
from tournaments.commands.erasing import erase_event
from tournaments.queries.people import former_entries
from tournaments.queries.traces import preview_anonymising


class AliasAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField(help_text="What they are called from now on.")


class ErasureBody(Body):
    name = serializers.CharField(help_text="The event's name, to confirm.")


class AnonymisingBody(Body):
    mentions = serializers.ListField(
        child=serializers.CharField(max_length=16),
        default=list,
        help_text="From the preview, the keys of the uncertain mentions that do mean this player.",
    )


class KnownEntryAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField(source="__str__")
    is_present = serializers.BooleanField(help_text="False if it was removed, merged or rolled back.")


class HolderAnswer(Answer):
    event = serializers.IntegerField(source="event.pk", help_text="This one, or a frozen or deleted copy.")
    places = serializers.DictField(child=serializers.IntegerField(), help_text="How many of each change.")


class MentionAnswer(Answer):
    key = serializers.CharField(source="mention.key")
    before = serializers.CharField(source="mention.before")
    words = serializers.CharField(source="mention.words")
    after = serializers.CharField(source="mention.after")
    certain = serializers.BooleanField(source="mention.certain", help_text="If so, it changes unasked.")
    found_in = serializers.ListField(source="fields", child=serializers.CharField())


class AnonymisingPreviewAnswer(Answer):
    alias = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField())
    other_entries = KnownEntryAnswer(many=True, help_text="Taken to be the same person.")
    holders = HolderAnswer(many=True)
    mentions = MentionAnswer(source="passages", many=True, help_text="In free text.")
    similar_entries = KnownEntryAnswer(many=True, help_text="Left alone.")
    running_copies = serializers.ListField(
        child=serializers.IntegerField(), help_text="Other events of yours that hold this entry. Left alone."
    )


class Anonymise(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=AnonymisingPreviewAnswer)
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """Preview every place that anonymising would change"""
        preview = preview_anonymising(self.tournament, uid)
        return AnonymisingPreviewAnswer.of(
            preview, running_copies=[each.pk for each in preview.running_copies]
        )

    @extend_schema(request=AnonymisingBody, responses=AliasAnswer)
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Remove a player's name, deck and notes for good. Their results stand."""
        player = anonymise_player(self.account, self.tournament, uid, **self.body(AnonymisingBody))
        return Response({"uid": player.uid, "name": player.name})


class FormerPlayers(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=paged(KnownEntryAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the removed and rolled-back entries, which can be anonymised too"""
        return self.paged(former_entries(self.tournament), KnownEntryAnswer())


class Erase(Endpoint):
    @extend_schema(request=ErasureBody, responses=DONE)
    def post(self, request: Request, erased_id: int) -> Response:
        """Erase an event at once and for good, a deleted one too."""
        erase_event(self.account, erased_id, self.body(ErasureBody)["name"])
        return Response(status=status.HTTP_204_NO_CONTENT)
