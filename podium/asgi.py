"""The ASGI entry. A route that holds its connection open belongs here, in front of Django's threads."""

import os
from typing import cast

from a2wsgi.wsgi_typing import WSGIApp
from django.core.wsgi import get_wsgi_application

from podium.bodies import BodyFirst
from podium.lanes import Lanes
from tournaments.live.signals import round_published

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "podium.settings")

pages = BodyFirst(Lanes(cast(WSGIApp, get_wsgi_application())))

from podium.streams import Streams  # noqa: E402 - it imports models, which need Django set up.

application = Streams(pages)
round_published.connect(application.tell_first)
