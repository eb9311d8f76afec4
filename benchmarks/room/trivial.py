"""`podium`, with one more page: the least that a Django page with two queries can cost on that server."""

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import include, path


def trivial(request: HttpRequest, slug: str) -> HttpResponse:
    from tournaments.models import Tournament

    tournament = Tournament.objects.get(slug=slug)
    context = {"tournament": tournament, "player": tournament.players.first()}
    page = engines["django"].from_string("<h1>{{ tournament }}</h1><p>{{ player }}</p>")
    return HttpResponse(page.render(context, request))


if __name__ == "__main__":
    from podium import settings
    from podium.cli import main

    settings.ROOT_URLCONF = "benchmarks.room.trivial"
    main()
elif __name__ != "__mp_main__":  # As the server's workers import it, before Django is set up.
    urlpatterns = [path("trivial/<slug:slug>/", trivial), path("", include("podium.urls"))]
