"""A store's own pages."""

from django.urls import path

from tournaments.presets import views as presets
from tournaments.stores.views import counter, front, members, public, settings

# Under the store's id.
staff = [
    path("", front.front, name="front"),
    path("events/<int:repeated_id>/repeat/", front.repeat, name="repeat"),
    path("events/<int:repeated_id>/weekly/", front.set_weekly, name="set-weekly"),
    path("history/", front.history, name="history"),
    path("presets/", presets.preset_list, name="presets"),
    path("presets/<int:preset_id>/rename/", presets.rename, name="rename-preset"),
    path("presets/<int:preset_id>/replace/", presets.replace, name="replace-preset"),
    path("presets/<int:preset_id>/delete/", presets.delete, name="delete-preset"),
    path("counter/", counter.counter, name="counter"),
    path("counter/sheet/", counter.sheet, name="counter-sheet"),
    path("counter/replace/", counter.replace, name="replace-counter-code"),
    path("members/", members.member_list, name="members"),
    path("members/<int:store_member_id>/link/", members.renew_link, name="renew-member-link"),
    path("members/<int:store_member_id>/role/", members.change_role, name="change-role"),
    path("members/<int:store_member_id>/remove/", members.remove_member, name="remove-member"),
    path("settings/", settings.store_settings, name="settings"),
    path("settings/logo/", settings.set_logo, name="set-logo"),
    path("settings/logo/remove/", settings.remove_logo, name="remove-logo"),
]
outside = [
    path("stores/", front.own_store, name="own-store"),
    path("staff/store/<slug:token>/", members.join, name="join-store"),
    path("s/<slug:store_slug>/", public.public_page, name="public-store"),
    path("s/<slug:store_slug>/events.ics", public.calendar, name="store-calendar"),
    path("c/<slug:counter_code>/", counter.scanned, name="counter"),
    path("brand/<slug:logo_digest>.png", settings.logo, name="store-logo"),
    path("brand/<slug:colour>.css", settings.accent, name="store-accent"),
]
