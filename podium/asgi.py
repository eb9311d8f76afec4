"""The ASGI entry. A route that holds its connection open belongs here, in front of Django's threads."""

import os
from contextlib import suppress
from typing import cast

from a2wsgi.wsgi_typing import WSGIApp
from django.core.wsgi import get_wsgi_application
from django.db import Error

from podium.bodies import BodyFirst
from podium.lanes import Lanes
from tournaments.live.signals import round_published

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "podium.settings")
django = cast(WSGIApp, get_wsgi_application())

from podium.streams import Streams  # noqa: E402 - models need Django set up.
from tournaments.cards.limits import MAX_CARD_FILE_BYTES  # noqa: E402
from tournaments.models import Tournament  # noqa: E402


def _find_slug(event_id: int) -> str | None:
    with suppress(Error):  # The request already has its response, which tells of an outage.
        return Tournament.objects.filter(pk=event_id).values_list("slug", flat=True).first()
    return None


_big_files = dict.fromkeys(["/cards/upload/", "/api/v1/cards/upload/"], MAX_CARD_FILE_BYTES)
pages = BodyFirst(Lanes(django, _find_slug), big_files=_big_files)
application = Streams(pages)
round_published.connect(application.tell_first)
