"""One-time links for choosing a new password."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Account


def reset_path(username: str) -> str:
    """Return a password reset link, for the server's operator.

    Signing in or changing the password uses it up.
    """
    alike = Account.objects.filter(username__iexact=username)
    found = alike.filter(username=username).first() or alike.first()
    if found is None:
        raise MissingError("no_such_account", gettext_noop("No account is named “%(name)s”."), name=username)
    account_key = urlsafe_base64_encode(str(found.pk).encode())
    return reverse("choose-password", args=[account_key, default_token_generator.make_token(found)])
