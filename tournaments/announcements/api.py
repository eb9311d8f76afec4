"""Short messages from staff to every phone and the projector."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.announcements import commands
from tournaments.announcements.queries import announcements_of
from tournaments.api.base import EventEndpoint, done
from tournaments.api.bodies import Body
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.limits import length_of
from tournaments.models import Announcement
from tournaments.models.announcement import MAX_MINUTES, USUAL_MINUTES


class AnnouncementBody(Body):
    text = serializers.CharField(max_length=length_of(Announcement, "text"), help_text="Plain text.")
    minutes = serializers.IntegerField(
        default=USUAL_MINUTES, min_value=1, max_value=MAX_MINUTES, help_text="How long it shows."
    )


class AnnouncementAnswer(Answer):
    id = serializers.IntegerField()
    text = serializers.CharField(help_text="Plain text.")
    sent_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(help_text="Unless it is replaced or taken down first.")
    taken_down = serializers.BooleanField(help_text="Only staff are shown those that were.")


def current_announcement_field() -> AnnouncementAnswer:
    return AnnouncementAnswer(allow_null=True, help_text="The message that staff are showing to the room.")


class Announcements(EventEndpoint):
    @extend_schema(responses=paged(AnnouncementAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the announcements, newest first, with those that were taken down"""
        return self.paged(announcements_of(self.tournament, taken_down_too=True), AnnouncementAnswer())

    @extend_schema(request=AnnouncementBody, responses={201: AnnouncementAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Send an announcement, in place of any that is showing

        The same one again within 30 seconds is not sent twice.
        """
        sent = commands.announce(self.account, self.tournament, **self.body(AnnouncementBody))
        return AnnouncementAnswer.of(sent, status.HTTP_201_CREATED)


class OneAnnouncement(EventEndpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, announcement_id: int) -> Response:
        """Take an announcement down"""
        commands.take_down(self.account, self.tournament, announcement_id)
        return done()


class PublicAnnouncements(Reading):
    @extend_schema(responses=paged(AnnouncementAnswer))
    def get(self, request: Request, **event: object) -> Response:
        """List the announcements, newest first"""
        return self.paged(announcements_of(self.tournament), AnnouncementAnswer())
