from django.urls import path

from tournaments.views import about, entries, events
from tournaments.views.staff import check_in, day_two

public = [
    path("about/", about.about, name="about"),
    path("log/", about.log, name="log"),
    path("me/check-in/", entries.check_in, name="check-in"),
    path("me/withdraw/", entries.withdraw, name="withdraw"),
    path("me/deck/", entries.deck, name="deck"),
]

# These come before "players/<uid>/", which would match some of them.
staff = [
    path("players/check-in/", check_in.desk, name="check-in"),
    path("players/check-in/mark/", check_in.check_in_players, name="check-in-players"),
    path("players/check-in/stage/", check_in.set_check_in, name="set-check-in"),
    path("players/decklists/", check_in.decklists, name="decklists"),
    path("players/day-two/", day_two.preview, name="day-two"),
    path("players/day-two/cut/", day_two.make_cut, name="make-cut"),
    path("players/day-two/undo/", day_two.undo_cut, name="undo-cut"),
    path("players/<slug:uid>/undo-check-in/", check_in.undo_check_in, name="undo-check-in"),
    path("players/<slug:uid>/let-in/", check_in.let_in, name="let-in"),
    path("restore/", events.restore, name="restore"),
]
