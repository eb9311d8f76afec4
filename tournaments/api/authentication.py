"""Every kind of credential comes in a header, never in a cookie, so the API needs no CSRF token."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from tournaments.core.credentials import digest
from tournaments.models import Account, ApiToken, Credential, Person
from tournaments.regulars.queries.phones import credential_with_token


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token KEY`, with a key from the account page or from `podium token`."""

    def authenticate_credentials(self, key: str) -> tuple[Account, ApiToken]:
        token = (
            ApiToken.objects.select_related("account")
            .filter(digest=digest(key), account__is_active=True)
            .first()
        )
        if token is None:
            raise exceptions.AuthenticationFailed(_("That token is unknown or revoked."))
        return token.account, token


class PlayerAuthentication(authentication.TokenAuthentication):
    """`Authorization: Player KEY`, with the key from joining or from the end of a personal link."""

    keyword = "Player"

    def authenticate_credentials(self, key: str) -> tuple[AnonymousUser, Credential]:
        held = Credential.objects.select_related("player").filter(digest=digest(key)).first()
        if held is None or held.player is None:
            raise exceptions.AuthenticationFailed(_("That key no longer works. Ask staff for a new link."))
        return AnonymousUser(), held


class RegularAuthentication(authentication.TokenAuthentication):
    """`Authorization: Regular KEY`, with the `regular_key` from joining or from a regular's code."""

    keyword = "Regular"

    def authenticate_credentials(self, key: str) -> tuple[AnonymousUser, Person]:
        credential = credential_with_token(key)
        if credential is None:
            raise exceptions.AuthenticationFailed(_("That key no longer works. Ask staff for a new link."))
        return AnonymousUser(), credential.person.main
