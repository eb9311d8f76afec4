from django.urls import URLPattern, URLResolver, include, path

from tournaments.presets import api as presets
from tournaments.stores.api import members, public, stores

of_store = [
    path("", stores.OneStore.as_view(), name="store"),
    path("logo/", stores.StoreLogo.as_view(), name="store-logo"),
    path("counter-code/", stores.CounterCode.as_view(), name="counter-code"),
    path("history/", stores.StoreHistory.as_view(), name="store-history"),
    path("events/<int:repeated_id>/repeat/", stores.Repeat.as_view(), name="repeat"),
    path("events/<int:repeated_id>/weekly/", stores.Weekly.as_view(), name="weekly"),
    path("presets/", presets.Presets.as_view(), name="store-presets"),
    path("presets/<int:preset_id>/", presets.OnePreset.as_view(), name="store-preset"),
    path("members/", members.Members.as_view(), name="store-members"),
    path("members/<int:store_member_id>/", members.Member.as_view(), name="store-member"),
    path("members/<int:store_member_id>/link/", members.MemberLink.as_view(), name="store-member-link"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("stores/", stores.Stores.as_view(), name="stores"),
    path("stores/<int:store_id>/", include(of_store)),
    path("join-staff/store/", members.Acceptance.as_view(), name="join-store"),
    path("public/stores/<slug:store_slug>/", public.PublicStore.as_view(), name="public-store"),
    path("public/stores/<slug:store_slug>/finished/", public.PastEvents.as_view(), name="finished-events"),
    path("counter/<slug:counter_code>/", public.Counter.as_view(), name="counter"),
]
