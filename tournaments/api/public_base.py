"""Endpoints that players and the public reach by an event's slug."""

from functools import cached_property
from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import parse_etags
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import exceptions, status
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.messages import gettext_noop
from tournaments.api.authentication import PlayerAuthentication
from tournaments.api.base import Endpoint
from tournaments.core.access import staffed_by
from tournaments.core.credentials import digest
from tournaments.core.errors import ForbiddenError, MissingError
from tournaments.core.lookups import find_player
from tournaments.core.visibility import Viewer
from tournaments.models import Credential, Player, TeamMember, Tournament
from tournaments.registration.queries.phones import member_with


def _player_in(tournament: Tournament, request: Request) -> Player | None:
    player = request.auth.player if isinstance(request.auth, Credential) else None
    if player and player.tournament_id != tournament.pk:
        raise exceptions.AuthenticationFailed(_("That key is for another event."))
    return player


class PlayerEndpoint(Endpoint):
    """For one player, about themselves."""

    authentication_classes = [PlayerAuthentication]
    permission_classes = []
    tournament: Tournament
    player: Player

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.tournament = get_object_or_404(Tournament, slug=kwargs["slug"])
        player = _player_in(self.tournament, request)
        if player is None:
            raise exceptions.NotAuthenticated
        self.player = player

    @cached_property
    def member(self) -> TeamMember | None:
        """Whose key it is, where `player` is a team."""
        return member_with(cast(Credential, self.request.auth))


class _UnchangedError(Exception):
    pass


class Reading(Endpoint):
    """Responds to GET with what anyone may see, or with a player's key what they may see.

    Routed under an event's id, with `for_staff`, it takes a staff token and hides nothing.
    """

    for_staff = False
    is_settled = True  # False where the response will change although the event does not.

    def get_authenticators(self) -> list[BaseAuthentication]:
        return super().get_authenticators() if self.for_staff else [PlayerAuthentication()]

    def get_permissions(self) -> Any:
        return super().get_permissions() if self.for_staff else [AllowAny()]

    @cached_property
    def viewer(self) -> Viewer:
        if self.for_staff:
            return Viewer(get_object_or_404(staffed_by(self.account), pk=self.kwargs["event_id"]), True)
        tournament = get_object_or_404(Tournament, slug=self.kwargs["slug"])
        return Viewer(tournament, player=_player_in(tournament, self.request))

    @property
    def tournament(self) -> Tournament:
        return self.viewer.tournament

    def require_standings(self) -> None:
        if not self.viewer.sees_standings:
            raise ForbiddenError("standings_hidden", gettext_noop("Staff have hidden the standings for now."))

    def visible_player(self, uid: str) -> Player:
        player = find_player(self.tournament, uid)
        if not self.viewer.sees_entry(player):
            raise MissingError("no_such_player", gettext_noop("That player is not in this event."))
        return player

    def changes_with_time(self) -> object:
        """Return whatever in the response can change while the event does not, for its ETag."""
        return None

    @cached_property
    def _etag(self) -> str:
        """An ETag made from the event's revision, so that a poll which finds nothing new costs one query.

        The time is in it because a restored database counts through the same revisions again.
        """
        event, reader = self.tournament, self.viewer.player and self.viewer.player.pk
        state = (event.revision, event.active_at, reader, get_language(), self.request.get_full_path())
        return f'W/"{digest(repr((state, self.changes_with_time())))[:24]}"'

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        held = [tag.removeprefix("W/") for tag in parse_etags(request.headers.get("If-None-Match", ""))]
        if self._etag.removeprefix("W/") in held and request.method in ("GET", "HEAD"):
            raise _UnchangedError

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, _UnchangedError):
            return Response(status=status.HTTP_304_NOT_MODIFIED)
        return super().handle_exception(exc)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if response.status_code < status.HTTP_400_BAD_REQUEST and self.is_settled:
            response["ETag"] = self._etag
            patch_cache_control(response, private=True, no_cache=True)
            patch_vary_headers(response, ["Authorization"])
        if not self.for_staff:
            response["Access-Control-Allow-Origin"] = "*"  # For a stream's overlay or a store's own site.
        return super().finalize_response(request, response, *args, **kwargs)
