from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

import interchange
from tests.events import event, play
from tests.tournaments.access_rows import MANAGERS, api, store


def past_file(scene):
    night = replace(play(event("mtg", "YZ"), "YZ 2-0"), uid="dddddddd-0000-4000-8000-000000000000")
    return SimpleUploadedFile("2025-01-03.json", interchange.write_log(night))


UPLOAD = {"file": past_file, "name": "Last year", "preset": "match-points"}

PAGES = [*store("get", "past", MANAGERS), *store("post", "past", MANAGERS, UPLOAD)]
API = [*api("post", "past-events", MANAGERS, UPLOAD)]


def add_to(scene):
    pass
