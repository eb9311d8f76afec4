from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from tournaments.credentials import digest
from tournaments.models import Account, ApiToken


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token KEY`, where only the key's digest is stored."""

    def authenticate_credentials(self, key: str) -> tuple[Account, ApiToken]:
        token = (
            ApiToken.objects.select_related("account")
            .filter(digest=digest(key), account__is_active=True)
            .first()
        )
        if token is None:
            raise exceptions.AuthenticationFailed(_("That token is unknown or revoked."))
        return token.account, token
