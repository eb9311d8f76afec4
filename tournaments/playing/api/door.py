"""Getting a player's key: joining an event, and coming back with a re-entry code."""

from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_LABEL_LENGTH
from tournaments.accounts.security.throttling import Caller
from tournaments.api import bodies
from tournaments.api.base import Endpoint
from tournaments.api.responses import Answer
from tournaments.core.credentials import as_regular_token, digest, new_token, regular_code
from tournaments.core.limits import length_of
from tournaments.models import Participant, Player, Tournament
from tournaments.registration.api.players import LinkAnswer, link_for
from tournaments.registration.commands import joining
from tournaments.registration.commands.joining import MAX_CODE_LENGTH, MAX_OWN_NAME_LENGTH
from tournaments.registration.queries.phones import member_with
from tournaments.regulars.commands import arriving
from tournaments.regulars.queries import phones
from tournaments.teams.commands.own_team import chosen_team


def key_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=64, **options)


class CodeBody(bodies.Body):
    code = serializers.CharField(max_length=MAX_CODE_LENGTH)


class ReentryBody(CodeBody):
    name = serializers.CharField(
        default="",
        max_length=length_of(Player, "display_name"),
        help_text="Yours, after a 429 `name_needed`.",
    )
    disconnect_others = serializers.BooleanField(
        default=False, help_text="For a lost phone: end your other keys, as the page does."
    )


class JoinBody(CodeBody):
    event = serializers.CharField(
        default="", max_length=length_of(Tournament, "name"), help_text="Its name, after a 429 `name_needed`."
    )
    name = serializers.CharField(
        max_length=MAX_OWN_NAME_LENGTH, required=False, help_text="Or `regular_key`."
    )
    regular_key = key_field(default="", help_text="From an earlier join in this store, or from `regular/`.")
    label = serializers.CharField(  # type: ignore[assignment]
        default="",
        allow_blank=True,
        max_length=MAX_LABEL_LENGTH,
        help_text="Tells you apart from a namesake.",
    )
    division = bodies.division(default="")
    claim = serializers.BooleanField(default=False, help_text="Take over the entry that staff made for you.")
    ask_staff = serializers.BooleanField(
        default=False, help_text="If the name is a regular's who is in the event, have staff confirm you."
    )
    team_code = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_CODE_LENGTH, help_text="To join a teammate's team."
    )
    team_name = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_OWN_NAME_LENGTH, help_text="To start a team."
    )
    attempt = serializers.CharField(
        default=None,
        min_length=32,
        max_length=64,
        help_text="Random, and as secret as a password. Sending it again gives the same player and key.",
    )

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if "name" not in values and not values["regular_key"]:
            raise serializers.ValidationError({"name": self.error_messages["required"]}, "required")
        return values


class AdmissionAnswer(LinkAnswer):
    slug = serializers.CharField(help_text="The event's.")


class JoinedAnswer(AdmissionAnswer):
    regular_key = serializers.CharField(
        allow_null=True, help_text="For the store's other events. Null for a claimed entry, and in a demo."
    )
    regular_code = serializers.CharField(allow_null=True)


class WaitingPhoneAnswer(Answer):
    number = serializers.IntegerField(help_text="To show to staff.")
    slug = serializers.CharField(help_text="The event's.")
    key = serializers.CharField(help_text="The player's. It works at the latest once staff have confirmed.")
    regular_key = serializers.CharField(help_text="It counts for that player once staff have confirmed.")


class ReentryAnswer(AdmissionAnswer):
    others_disconnected = serializers.BooleanField(help_text="If false, your earlier keys still work.")


def _token_of(purpose: str, attempt: object) -> str:
    return salted_hmac(purpose, repr(attempt), algorithm="sha256").hexdigest()[:32]


class DoorEndpoint(Endpoint):
    """A code is all that the caller has."""

    authentication_classes = []
    permission_classes = []


class Join(DoorEndpoint):
    @extend_schema(request=JoinBody, responses={201: JoinedAnswer, 202: WaitingPhoneAnswer})
    def post(self, request: Request) -> Response:
        """Join an event with its code

        A regular who is in the event already gets a key to that entry, also after joining has closed.
        """
        body = self.body(JoinBody)
        tournament = joining.event_to_join(Caller.of(request), body.pop("code"), body.pop("event"))
        key = body.pop("regular_key")
        attempt = (tournament.slug, body.get("name", key), body["label"], body.pop("attempt") or new_token())
        token = _token_of("join", attempt)
        team = chosen_team(Caller.of(request), tournament, body.pop("team_code"), body.pop("team_name"))
        if "name" not in body:
            return _joined(
                tournament,
                arriving.join_as_regular(tournament, token, key, team=team, division=body["division"]),
                token,
                key,
            )
        if not phones.credential_for(tournament, key):
            key = as_regular_token(_token_of("regular", attempt))
        joined = arriving.join_by_name(tournament, token, key, team=team, **body)
        if isinstance(joined, Participant):
            return _joined(tournament, joined, token, key)
        keys = {"key": token, "regular_key": key, "slug": tournament.slug}
        return WaitingPhoneAnswer.of(joined, status.HTTP_202_ACCEPTED, **keys)


def _joined(tournament: Tournament, player: Participant, token: str, key: str) -> Response:
    held = phones.credential_for(tournament, key)
    is_own = held is not None and phones.is_entry_of(player, held.person)
    return JoinedAnswer.of(
        link_for(tournament, player, token),
        status.HTTP_201_CREATED,
        slug=tournament.slug,
        regular_key=key if is_own else None,
        regular_code=regular_code(key) if is_own else None,
    )


class Reentry(DoorEndpoint):
    @extend_schema(request=ReentryBody, responses={201: ReentryAnswer})
    def post(self, request: Request) -> Response:
        """Get a further key with your re-entry code"""
        caller, body = Caller.of(request), self.body(ReentryBody)
        if body.pop("disconnect_others"):
            tournament, token, disconnected = joining.replace_phone(caller, **body)
        else:
            (tournament, token), disconnected = joining.reenter(caller, **body), False
        held = get_object_or_404(tournament.credentials.exclude(player=None), digest=digest(token))
        link = link_for(tournament, member_with(held) or cast(Player, held.player), token)
        return ReentryAnswer.of(
            link, status.HTTP_201_CREATED, slug=tournament.slug, others_disconnected=disconnected
        )
