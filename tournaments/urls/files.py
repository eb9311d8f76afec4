"""The routes of files, within an event, by audience."""

from django.urls import URLPattern, path

from interchange.formats import FORMATS, LOG
from tournaments.api import files as endpoints
from tournaments.views.staff import files

staff: list[URLPattern] = [path("files/export/<slug:format_name>/", files.export, name="export")]
api: list[URLPattern] = [
    path("export/", endpoints.Formats.as_view(), name="formats"),
    *(
        path(f"export/{name}/", endpoints.Export.as_view(format_name=name), name=f"export-{name}")
        for name in FORMATS
        if name != LOG.name  # Its address also takes a PUT, and is with the event's own.
    ),
]
