from django.urls import URLPattern, path

from tournaments.regulars.api import arrivals

urlpatterns: list[URLPattern] = [
    path("regular/", arrivals.Recognise.as_view(), name="regular"),
    path("regular/forget/", arrivals.Forget.as_view(), name="forget-regular"),
    path("stores/<int:store_id>/people/<slug:person_uid>/code/", arrivals.Code.as_view(), name="person-code"),
]
