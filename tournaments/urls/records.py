"""The routes of game records, within an event, by audience."""

from django.urls import path

from tournaments.api import records as endpoints
from tournaments.views import records as views

_PAGES = "rounds/<int:number>/tables/<int:table_number>/records"
_CALLS = "rounds/<int:number>/tables/<int:table>/records"

staff = public = [
    path(f"{_PAGES}/", views.upload, name="records"),
    path(f"{_PAGES}/report/", views.confirm, name="report-record"),
    path(f"{_PAGES}/<int:record_id>/", views.download, name="download-record"),
]
api = [
    path(f"{_CALLS}/", endpoints.Records.as_view(for_staff=True), name="records"),
    path(f"{_CALLS}/preview/", endpoints.StaffPreview.as_view(), name="preview-record"),
    path(f"{_CALLS}/report/", endpoints.StaffReport.as_view(), name="report-record"),
    path(f"{_CALLS}/<int:record_id>/", endpoints.OneRecord.as_view(for_staff=True), name="record"),
]
public_api = [
    path(f"{_CALLS}/", endpoints.Records.as_view(), name="public-records"),
    path(f"{_CALLS}/preview/", endpoints.PlayerPreview.as_view(), name="my-record-preview"),
    path(f"{_CALLS}/report/", endpoints.PlayerReport.as_view(), name="my-record-report"),
    path(f"{_CALLS}/<int:record_id>/", endpoints.OneRecord.as_view(), name="public-record"),
]
