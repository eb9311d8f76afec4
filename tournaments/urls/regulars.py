from django.urls import URLPattern, URLResolver, path

from tournaments.regulars.views import desk, phones

staff: list[URLPattern | URLResolver] = [  # Under a store's id.
    path("people/<slug:person_uid>/code/", desk.issue_code, name="person-code"),
]
# The phone's cookie is the authority for these. The id only says which cookie.
outside: list[URLPattern | URLResolver] = [
    path("r/<int:own_store_id>/", phones.own_code, name="own-code"),
    path("r/<int:own_store_id>/forget/", phones.forget, name="forget-regular"),
    path("r/link/<slug:token>/", phones.by_link, name="regular-link"),
]
